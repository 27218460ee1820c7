mod authoring;
mod drawing;
mod front;
mod movies;
mod replay;
mod shipped_levels;
mod sound;
