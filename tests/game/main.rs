mod authoring;
mod drawing;
mod movies;
mod replay;
mod front;
mod replay;
mod shipped_levels;
mod sound;
