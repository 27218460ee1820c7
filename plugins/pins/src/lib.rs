//! Depends on every library that the game will use, so that their features stay steady.
