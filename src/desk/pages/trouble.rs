//! The page for when there are no marks to show, such as while two overrides disagree.

use crate::{desk::exchange::Reply, marks::overrides::Disagreement};
use askama::Template;

#[derive(Template)]
#[template(path = "trouble.html")]
struct Page<'a> {
    message: String,
    disagreement: Option<&'a Disagreement>,
}

pub fn page(error: &anyhow::Error) -> Reply {
    let page = Page { message: format!("{error:#}"), disagreement: error.downcast_ref() };
    Reply { status: if page.disagreement.is_some() { 409 } else { 400 }, ..Reply::page(page) }
}
