//! Both games' rules, free of I/O, with their word and phrase lists.

pub mod lingo;
pub mod lists;
pub mod wheel;
