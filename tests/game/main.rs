mod authoring;
mod drawing;
mod shipped_levels;
mod sound;
