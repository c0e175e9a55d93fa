//! What every run of a session shares.

use super::Limits;

pub struct Environment<'a> {
    pub limits: &'a Limits,
    /// Modules, by name and source, that hide any of the student's with that name.
    pub libraries: &'a [(String, String)],
    /// The functions that will be called. They are looked for in other functions and other files too.
    pub functions: Vec<String>,
    /// Python with `inspect(source, tree, functions)`, which gives `Loaded::inspection`.
    pub inspector: Option<&'a str>,
    /// Python with `start(argument, student_file, report)`, for runs whose setup gives it an argument.
    /// `student_file(code)` names the student's file that holds a code object, or is `None`.
    pub extension: Option<&'a str>,
    pub hash_seed: u32,
}

impl<'a> Environment<'a> {
    pub fn new(limits: &'a Limits) -> Environment<'a> {
        Environment {
            limits,
            libraries: &[],
            functions: vec![],
            inspector: None,
            extension: None,
            hash_seed: 0,
        }
    }
}
