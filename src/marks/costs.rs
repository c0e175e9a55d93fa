//! The lines for everyone with a fault: who gets them, and what an item then earns.

use super::{
    enrol::Enrolment,
    faults,
    overrides::{Change, Cost, Disagreement, Line, Override},
    run::Batch,
};
use crate::verdict::{Graded, Item, cents};
use anyhow::{Result, bail};

/// The lines that name a fault and no student.
pub struct Costs(Vec<Override>);

impl Costs {
    /// Takes them out of `lines`.
    pub fn take(lines: &mut Vec<Line>) -> Result<Costs> {
        let mut entries: Vec<Override> = Vec::new();
        for line in lines.extract_if(.., |line| matches!(line.entry.change, Change::Fault { .. })) {
            if let Some(other) = entries.iter().find(|other| other.change.contradicts(&line.entry.change)) {
                bail!(Disagreement { student: line.student, lines: [other.clone(), line.entry] });
            }
            line.entry.add_to(&mut entries);
        }
        Ok(Costs(entries))
    }

    /// Gives each line to everyone who has its fault. Gives a note for each fault that no one has.
    pub fn hand_out(&self, students: &mut [Enrolment], done: &Batch) -> Vec<String> {
        let mut is_used = vec![false; self.0.len()];
        for student in students {
            let Some(Ok(graded)) = student.work.map(|work| &done[&work].graded) else { continue };
            let faults = faults::of_program(graded);
            for (place, entry) in self.0.iter().enumerate() {
                if let Change::Fault { item, summary, .. } = &entry.change
                    && faults.contains_key(&(item.clone(), summary.clone()))
                {
                    student.overrides.push(entry.clone());
                    is_used[place] = true;
                }
            }
        }
        let unused = self.0.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        unused.map(|(entry, _)| format!("{}: no one in this report has that fault", entry.origin)).collect()
    }
}

/// The cost that is set for a fault of the whole file, such as a syntax error.
pub fn of_whole_file(overrides: &[Override]) -> Option<Cost> {
    overrides.iter().find_map(|entry| match entry.change {
        Change::Fault { item: None, cost, .. } => cost,
        _ => None,
    })
}

/// The costs that people have set for the faults of `item`.
fn set_for(item: &Item, overrides: &[Override]) -> Vec<Cost> {
    let cost_of = |fault: &String| {
        overrides.iter().find_map(|entry| match &entry.change {
            Change::Fault { item: Some(name), summary, cost } if *name == item.name && summary == fault => {
                *cost
            }
            _ => None,
        })
    };
    faults::of_item(item).iter().filter_map(cost_of).collect()
}

/// What `item` earns with the costs that are set. `None` if none is, or if what its other faults cost is unknown.
pub fn points(item: &Item, graded: &Graded, overrides: &[Override]) -> Option<f64> {
    if let Some(cost) = of_whole_file(overrides) {
        // Each item bears its share. The running sum is what is rounded, so that the shares add up to the cost.
        let earlier = graded.items.iter().take_while(|other| other.name != item.name);
        let before: f64 = earlier.map(|other| other.max_points).sum();
        let up_to = |points: f64| cents(cost.points * points / graded.max_score());
        return Some(cents(item.max_points - up_to(before + item.max_points) + up_to(before)).max(0.0));
    }
    let costs = set_for(item, overrides);
    if costs.is_empty() {
        return None;
    }
    let mut lost: f64 = costs.iter().map(|cost| cost.points).sum();
    if costs.len() < faults::of_item(item).len() {
        // The other faults keep whatever the grader took beyond the usual cost of these.
        let usual: f64 = costs.iter().map(|cost| cost.instead_of).sum::<Option<f64>>()?;
        let for_the_others = cents(item.max_points - item.points - usual);
        if for_the_others <= 0.0 {
            return None;
        }
        lost += for_the_others;
    }
    Some(cents(item.max_points - lost).max(0.0))
}

/// A flag for each item to which a set cost could not be applied, unless a person has marked it.
pub fn flags(graded: &Graded, overrides: &[Override]) -> Vec<String> {
    let mut flags = Vec::new();
    for item in &graded.items {
        let is_marked = overrides.iter().any(|entry| entry.change.item() == Some(&item.name));
        if !is_marked && !set_for(item, overrides).is_empty() && points(item, graded, overrides).is_none() {
            flags.push(format!(
                "{} keeps the grader's mark: a cost is set for one of its faults, but not for the others",
                item.name
            ));
        }
    }
    flags
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::{Finding, Verdict};

    /// What an item of 20 points, which the grader gave `given` for `faults`, earns with these costs.
    fn earns(given: f64, faults: &[&str], costs: &[(&str, f64, Option<f64>)]) -> Option<f64> {
        let finding = |fault: &&str| Finding { summary: fault.to_string(), ..Finding::default() };
        let mut item = Item::unjudged("game", 20.0, Verdict::Fail, Finding::default());
        (item.points, item.findings) = (given, faults.iter().map(finding).collect());
        let entry = |&(fault, points, instead_of): &(&str, f64, Option<f64>)| {
            let cost = Some(Cost { points, instead_of });
            let change = Change::Fault { item: Some("game".into()), summary: fault.into(), cost };
            Override { change, reason: String::new(), origin: String::new(), stale: false, codes: vec![] }
        };
        points(&item, &Graded::default(), &costs.iter().map(entry).collect::<Vec<_>>())
    }

    #[test]
    fn a_cost_is_applied_only_where_the_other_faults_share_is_known() {
        assert_eq!(earns(12.0, &["a", "a"], &[("a", 2.0, None)]), Some(18.0));
        assert_eq!(earns(12.0, &["b"], &[("a", 2.0, None)]), None);
        assert_eq!(earns(9.0, &["a", "b"], &[("a", 2.0, Some(8.0))]), Some(15.0));
        assert_eq!(earns(9.0, &["a", "b"], &[("a", 2.0, None)]), None);
        assert_eq!(earns(12.0, &["a", "b"], &[("a", 2.0, Some(8.0))]), None);
        assert_eq!(earns(9.0, &["a", "b"], &[("a", 15.0, None), ("b", 15.0, None)]), Some(0.0));
    }
}
