//! The page's model, used as a person would use it, in a browser that is only pretended.

mod any_marking;
mod any_sequence;
mod browser;
mod c;
mod c_debugging;
mod console;
mod courses;
mod data;
mod debugging;
mod decisions;
mod drafts;
mod editions;
mod exercises;
mod files;
mod homework;
mod jungles;
mod keys;
mod marking;
mod marks;
mod opening;
mod playing;
mod programs;
mod provided;
mod publishing;
mod samples;
mod surroundings;
