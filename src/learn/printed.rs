//! Puts a screen's pieces of output together as lines.

use super::record::ScreenRecord;
use crate::judge::reading;

/// A line of the solution, and which of the lines that it prints at once.
pub type Origin = (usize, usize);

pub struct Printed {
    pub text: String,
    pub origin: Origin,
    /// The typing starts right after it.
    pub is_prompt: bool,
}

/// The lines that are not blank.
pub fn lines(screen: &ScreenRecord) -> Vec<Printed> {
    let mut lines = vec![];
    let mut open: Option<Printed> = None;
    for (chunk, source_line) in &screen.chunks {
        for (nth, part) in reading::visible(chunk).split('\n').enumerate() {
            if nth > 0 {
                lines.extend(open.take());
            }
            match &mut open {
                Some(line) if !line.text.trim().is_empty() => line.text += part,
                _ => {
                    open = Some(Printed { text: part.into(), origin: (*source_line, nth), is_prompt: false })
                }
            }
        }
    }
    lines.extend(open.map(|line| Printed { is_prompt: screen.ask.is_some(), ..line }));
    lines.retain(|line| !line.text.trim().is_empty());
    lines
}
