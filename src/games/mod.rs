//! Both games' rules, free of I/O, with their word and phrase lists.

pub mod any_length;
pub mod lingo;
pub mod lingo_terminal;
pub mod lists;
pub mod wheel;
