//! Sorts a download, or a folder of students, into one submission each.

use super::{
    archive,
    dates::Clock,
    files::{self, Folder, MAX_DEPTH, MAX_ENTRIES, Node},
    gradescope::export,
    listing::Listing,
    naming::{self, Label},
    people::{Person, Site},
    source,
    submission::{self, Attempt, Entries, Entry, Submission, in_folder, is_program_or_zip},
    wanted::Wanted,
};
use crate::text;
use anyhow::{Result, anyhow, bail};
use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

#[derive(Default)]
pub struct Download {
    pub site: Option<Site>,
    pub submissions: Vec<Submission>,
    /// What belongs to no student.
    pub strays: Vec<Stray>,
}

pub struct Stray {
    pub name: String,
    /// Why it was skipped, if its name does not say.
    pub why: Option<String>,
}

impl Stray {
    fn named(name: String) -> Stray {
        Stray { name, why: None }
    }

    pub fn describe(&self) -> String {
        self.why.as_ref().map_or(self.name.clone(), |why| format!("{} ({why})", self.name))
    }
}

impl Download {
    pub fn read(path: &Path, wanted: &Wanted, clock: &Clock) -> Result<Download> {
        let shown = path.display();
        let whole = std::fs::canonicalize(path).unwrap_or(path.into());
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let root = archive::node_at(path)?;
        let mut download = Download::default();
        match &root {
            Node::Folder(folder) => {
                let mut entries = folder.children().map_err(|why| anyhow!("{shown} {why}"))?;
                if entries.len() > MAX_ENTRIES {
                    bail!("{shown} holds more than the limit of {MAX_ENTRIES} files and folders");
                }
                follow_links(folder, &mut entries);
                let reports = entries
                    .extract_if(.., |(_, node)| matches!(node, Node::Folder(folder) if folder.is_report()));
                download.strays.extend(reports.map(|(name, _)| Stray { name, why: Some("a report".into()) }));
                if entries.iter().any(|(name, _)| wanted.is_named(name)) && programs(&entries, wanted) <= 1 {
                    download.add(vec![(stem(&name).into(), root.clone())], wanted);
                } else {
                    download.sort(entries, stem(&name), wanted, clock)?;
                }
            }
            _ => download.add(vec![(name, root)], wanted),
        }
        if download.submissions.is_empty() {
            bail!(
                "{shown} holds no submissions; give a course site's zip, or a folder with a folder or .py file for each student"
            );
        }
        download.submissions.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(download)
    }

    /// Such as `a Canvas download`.
    pub fn layout(&self) -> String {
        self.site.map_or("a folder or file per student".into(), |site| format!("a {site:?} download"))
    }

    /// Finds the level that holds the class, which may be wrapped in folders or in another zip.
    fn sort(&mut self, top: Entries, name: &str, wanted: &Wanted, clock: &Clock) -> Result<()> {
        let (mut level, mut beside) = (top.clone(), Vec::new());
        let mut class = (top, Vec::new());
        for _ in 0..MAX_DEPTH {
            if self.add_site(&level, wanted, clock)? {
                self.strays.extend(beside.into_iter().map(Stray::named));
                return Ok(());
            }
            let is_student = level.iter().any(|(name, _)| wanted.is_named(name));
            if !is_student && programs(&level, wanted) > 1 {
                class = (level, beside);
                break;
            }
            let (holders, rest): (Entries, Entries) =
                level.into_iter().partition(|(name, node)| is_work(name, node));
            let [(wrapper, node)] = &holders[..] else { break };
            let folder = match node {
                Node::Folder(folder) => Some(folder.clone()),
                Node::File(file) => archive::open(file, archive::DOWNLOAD).ok(),
                _ => None,
            };
            let Some(inside) = folder.and_then(|folder| folder.children().ok()) else { break };
            beside.extend(rest.into_iter().map(|(name, _)| name));
            // Zipping a folder wraps it in its own name.
            if wrapper == name && !inside.iter().any(|(name, _)| wanted.is_named(name)) {
                class = (inside.clone(), beside.clone());
            }
            level = inside;
        }
        self.strays.extend(class.1.into_iter().map(Stray::named));
        self.add(class.0, wanted);
        Ok(())
    }

    /// Adds the entries if they are a course site's, and says whether they are.
    fn add_site(&mut self, entries: &Entries, wanted: &Wanted, clock: &Clock) -> Result<bool> {
        if let Some((name, node)) = entries.iter().find(|(name, _)| name == export::METADATA) {
            let bytes = node.read(text::MAX_FILE_BYTES).map_err(|why| anyhow!("{name} {why}"))?;
            self.add_gradescope(entries, export::read(&text::decode(&bytes).text, clock)?, wanted);
            return Ok(true);
        }
        let labelled = |site| {
            entries.iter().map(|(name, _)| naming::label(site, name, wanted, clock)).collect::<Vec<_>>()
        };
        // At least half of what could be work must bear the site's marks. Canvas makes no folders.
        let has_work = entries.iter().any(|(name, node)| is_work(name, node));
        let fits = |(site, labels): &(Site, Vec<Option<Label>>)| {
            let votes =
                labels.iter().zip(entries).filter(|(_, (name, node))| !has_work || is_work(name, node));
            let (yes, no): (Vec<_>, Vec<_>) = votes.partition(|(label, _)| label.is_some());
            let is_possible =
                |(_, (_, node)): &(_, &Entry)| *site != Site::Canvas || !matches!(node, Node::Folder(_));
            yes.len() >= no.len() && yes.iter().any(is_possible)
        };
        let Some((site, mut labels)) =
            naming::NAMING.into_iter().map(|site| (site, labelled(site))).find(fits)
        else {
            return Ok(false);
        };
        let receipt = |(label, (_, node)): (&Option<Label>, &Entry)| {
            let label = label.as_ref().filter(|label| label.file.is_empty())?;
            Some((
                label.owner.clone(),
                text::decode(&node.read(1 << 20).ok()?).text.chars().take(500).collect(),
            ))
        };
        let receipts: HashMap<String, String> = labels.iter().zip(entries).filter_map(receipt).collect();
        naming::settle(site, &mut labels.iter_mut().flatten().collect::<Vec<_>>(), &receipts);

        let mut owners: BTreeMap<String, Vec<(Label, &Entry)>> = BTreeMap::new();
        let mut others = Vec::new();
        for (label, entry) in labels.into_iter().zip(entries) {
            match label {
                Some(label) => owners.entry(label.owner.clone()).or_default().push((label, entry)),
                None => others.push(entry.clone()),
            }
        }
        self.site = Some(site);
        self.submissions.extend(
            owners.into_iter().map(|(name, entries)| submission::from_labels(site, name, entries, wanted)),
        );
        self.add(others, wanted);
        Ok(true)
    }

    fn add_gradescope(
        &mut self,
        entries: &Entries,
        mut known: HashMap<String, export::Entry>,
        wanted: &Wanted,
    ) {
        self.site = Some(Site::Gradescope);
        let row = |person: Person| {
            let id = person.ids.first().and_then(|id| id.split('@').next()).unwrap_or("");
            (format!("{}_{id}", person.name).trim_matches('_').to_owned(), person)
        };
        let submission = |name: &str, entry: export::Entry, entries| {
            let attempt = Attempt { time: entry.time, late: false, entries, returns_as: in_folder(name) };
            let people = entry.people.into_iter().map(row).collect();
            Submission { name: name.into(), people, attempts: vec![attempt], notes: vec![] }
        };
        known.retain(|_, entry| !entry.people.is_empty());
        let mut others = Vec::new();
        for (name, node) in entries.iter().filter(|(name, _)| name != export::METADATA) {
            match known.remove(name) {
                Some(entry) => {
                    self.submissions.push(submission(name, entry, vec![("".into(), node.clone())]))
                }
                None => others.push((name.clone(), node.clone())),
            }
        }
        self.submissions.extend(known.into_iter().map(|(name, entry)| submission(&name, entry, vec![])));
        self.add(others, wanted);
    }

    /// Adds entries that are named for their students.
    fn add(&mut self, entries: Entries, wanted: &Wanted) {
        let has_folders =
            self.site.is_some() || entries.iter().any(|(_, node)| matches!(node, Node::Folder(_)));
        let alone = entries.len() == 1 && self.site.is_none();
        let mut students: BTreeMap<String, Entries> = BTreeMap::new();
        for (name, node) in entries {
            let is_script = source::is_python(&name)
                && (wanted.is_library(&name)
                    || wanted.is_named(&name)
                    || has_folders && !wanted.may_be(&node));
            match node {
                Node::Folder(_) => students.entry(name).or_default().push((String::new(), node)),
                _ if is_work(&name, &node) && (alone || !is_script) => {
                    students.entry(stem(&name).into()).or_default().push((name, node));
                }
                Node::Refused(why) => self.strays.push(Stray { name, why: Some(format!("which {why}")) }),
                _ => self.strays.push(Stray::named(name)),
            }
        }
        self.submissions.extend(students.into_iter().map(|(name, entries)| {
            let returns_as = if entries[0].0.is_empty() { in_folder(&name) } else { format!("{name}.txt") };
            let person = Person { ids: vec![name.clone()], ..Person::default() };
            let attempts = vec![Attempt { entries, returns_as, ..Attempt::default() }];
            Submission { people: vec![(name.clone(), person)], name, attempts, notes: vec![] }
        }));
    }
}

/// Follows links to students' folders. No student can have made a link at this level.
fn follow_links(folder: &Folder, entries: &mut Entries) {
    let Folder::Disk(path) = folder else { return };
    for (name, node) in entries {
        if matches!(node, Node::Link) && path.join(&name).is_dir() {
            *node = Node::Folder(Folder::Disk(path.join(name)));
        }
    }
}

/// How many of the entries are or hold a program, counted up to two.
fn programs(entries: &Entries, wanted: &Wanted) -> usize {
    let is_program = |(path, node): &Entry| {
        wanted.is_named(path) || source::is_python(path) && wanted.has_a_function(node)
    };
    let holds = |entry: &&Entry| match &entry.1 {
        Node::Folder(_) => Listing::of(std::slice::from_ref(entry)).files.iter().take(500).any(is_program),
        node => files::is_zip(&entry.0) || source::is_python(&entry.0) && wanted.may_be(node),
    };
    let own = entries.iter().any(|(name, _)| wanted.is_named(name));
    // Beside a file with the handout's name, other files are that student's own.
    let others = entries.iter().filter(|(_, node)| !own || matches!(node, Node::Folder(_)));
    others.filter(holds).take(2).count()
}

fn is_work(name: &str, node: &Node) -> bool {
    matches!(node, Node::Folder(_)) || is_program_or_zip(name)
}

fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((rest, _)) if is_program_or_zip(name) => stem(rest),
        _ => name,
    }
}
