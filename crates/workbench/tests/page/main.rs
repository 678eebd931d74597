//! The page's model, used as a person would use it, in a browser that is only pretended.

mod any_sequence;
mod browser;
mod c;
mod debugging;
mod drafts;
mod files;
mod keys;
mod marking;
mod marks;
mod opening;
mod playing;
mod samples;
mod surroundings;
