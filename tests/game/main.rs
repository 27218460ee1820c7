mod authoring;
mod drawing;
mod replay;
mod shipped_levels;
mod sound;
