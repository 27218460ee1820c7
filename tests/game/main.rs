mod drawing;
mod sound;
