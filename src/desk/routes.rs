//! Which request does what. A GET changes nothing, and a POST answers with a sentence or a part of a page.

use super::{
    edit::Edit,
    editor::Conflict,
    exchange::{Reply, Request},
    handins,
    pages::{self, Frame, finish},
    state::Desk,
    target::student_named,
};
use crate::{
    report::{class::feedback, html},
    sites::archive,
};
use anyhow::{Context, Result};

const SCRIPTS: [(&str, &str); 5] = [
    ("desk.js", include_str!("templates/desk.js")),
    ("saving.js", include_str!("templates/saving.js")),
    ("redraw.js", include_str!("templates/redraw.js")),
    ("games.js", include_str!("templates/games.js")),
    ("table.js", html::TABLE_SCRIPT),
];

pub fn answer(desk: &Desk, request: &Request) -> Reply {
    if !request.is_post {
        return get(desk, request).unwrap_or_else(|error| pages::trouble::page(&error));
    }
    post(desk, request).unwrap_or_else(|error| {
        Reply::text(
            if error.is::<Conflict>() { 409 } else { 400 },
            &crate::text::plain(&format!("{error:#}")),
        )
    })
}

fn get(desk: &Desk, request: &Request) -> Result<Reply> {
    if let Some((_, script)) = SCRIPTS.iter().find(|(name, _)| *name == request.page) {
        return Ok(Reply::script(script));
    }
    let marks = desk.marks()?;
    let frame = || Frame::new(desk, &marks, request);
    Ok(match request.page.as_str() {
        "" | "queue" => Reply::page(pages::queue::Page::new(frame())),
        "student" => Reply::page(pages::student::Page::new(frame(), desk, request)?),
        "faults" => Reply::page(pages::faults::Page::new(frame())),
        "wording" => Reply::page(pages::wording::Page::new(frame())),
        "class" => Reply::page(pages::class::Page::new(frame())),
        "finish" => Reply::page(finish::Page::new(frame(), desk, request)),
        "upload.csv" => Reply::file("upload.csv", finish::Choice::read(desk, request)?.fill(&marks)?.bytes),
        "feedback.zip" => {
            let files = feedback::files(&marks).into_iter().map(|(name, text)| (name, text, false));
            Reply::file("feedback.zip", archive::pack(files)?)
        }
        "marks.csv" => Reply::file("marks.csv", desk.sheet()?),
        "file" => {
            let (student, path) =
                (student_named(&marks, request.required("name")?)?, request.required("path")?);
            let name = path.rsplit('/').next().unwrap_or(path);
            Reply::file(name, handins::bytes(&desk.tools, &marks, student, path)?)
        }
        _ => Reply::text(404, "The desk has no such page."),
    })
}

fn post(desk: &Desk, request: &Request) -> Result<Reply> {
    let said = match request.page.as_str() {
        "save" => {
            let target = serde_json::from_str(request.required("target")?).context("the form is damaged")?;
            let (value, reason) = (request.text("value").into(), request.text("reason").into());
            desk.save(&[Edit { target, value, reason }])?
        }
        "undo" => {
            let number = request.required("number")?.parse().context("the form is damaged")?;
            desk.change(|editor, report| editor.undo(report, number))?
        }
        "withdraw" => {
            desk.change(|editor, report| editor.settle_disagreement(report, request.text("code")))?
        }
        "sheet" => desk.read_sheet(request.required("file")?, &request.file)?,
        "export" => finish::keep_export(desk, request.required("file")?, &request.file)?,
        "play" => return Ok(Reply::page(pages::terminal::Terminal::new(desk, request)?)),
        _ => return Ok(Reply::text(404, "The desk has no such page.")),
    };
    Ok(Reply::text(200, &said))
}
