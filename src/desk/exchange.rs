//! A request and its reply, without HTTP.

use anyhow::{Context, Result};

pub struct Request {
    pub is_post: bool,
    /// The path after the token.
    pub page: String,
    /// Those of the address, and then those of a form.
    pub fields: Vec<(String, String)>,
    /// A file that was sent.
    pub file: Vec<u8>,
}

impl Request {
    pub fn all(&self, name: &str) -> Vec<&str> {
        self.fields.iter().filter(|(own, _)| own == name).map(|(_, value)| value.as_str()).collect()
    }

    /// The last by this name, so a button's value counts before that of a box above it.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).pop()
    }

    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or("")
    }

    pub fn required(&self, name: &str) -> Result<&str> {
        self.get(name).with_context(|| format!("the request has no {name}"))
    }
}

pub struct Reply {
    pub status: u16,
    pub content_type: &'static str,
    /// The name to save it under. A browser does not show such a reply, whatever is in it.
    pub file_name: Option<String>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn page(page: impl ToString) -> Reply {
        Reply { content_type: "text/html; charset=utf-8", ..Reply::text(200, &page.to_string()) }
    }

    pub fn text(status: u16, text: &str) -> Reply {
        Reply { status, content_type: "text/plain; charset=utf-8", file_name: None, body: text.into() }
    }

    pub fn script(script: &str) -> Reply {
        Reply { content_type: "text/javascript; charset=utf-8", ..Reply::text(200, script) }
    }

    pub fn file(name: &str, body: Vec<u8>) -> Reply {
        Reply { status: 200, content_type: "application/octet-stream", file_name: Some(name.into()), body }
    }
}
