//! Links between pages.

/// Any text as one part of an address.
pub fn in_address(text: &str) -> String {
    let Ok(encoded) = askama::filters::urlencode_strict(text);
    encoded.0.to_string()
}
