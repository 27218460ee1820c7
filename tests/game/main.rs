mod authoring;
mod drawing;
mod movies;
mod replay;
mod shipped_levels;
mod sound;
