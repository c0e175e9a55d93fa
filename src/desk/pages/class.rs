//! The class at a glance, as in the report, with the marks as they are now.

use super::frame::{Frame, student_address};
use crate::report::html::Overview;
use askama::Template;

#[derive(Template)]
#[template(path = "whole-class.html")]
pub struct Page<'a> {
    frame: Frame<'a>,
    overview: Overview<'a>,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame<'a>) -> Page<'a> {
        Page { overview: Overview::new(frame.marks, student_address), frame }
    }
}
