//! Settles one student's marks from the verdicts, the overrides and the late rule.

use super::{
    basis::StudentBasis,
    columns::Column,
    costs,
    enrol::Enrolment,
    late::Rule,
    overrides::{Change, Override},
    questions,
    run::Done,
    stale,
    student::{Mark, Student, Work, binding_cap},
};
use crate::{
    judge::GAME,
    sites::{Lack, Submission},
    verdict::{Finding, Graded, Item, Outcome, STYLE, Verdict, cents},
};

/// Every item, with the reason that there is nothing to grade.
pub fn without_program(lack: &Lack, columns: &[Column]) -> Graded {
    let (verdict, why) = match lack {
        Lack::Missing(why) => (Verdict::Fail, why),
        Lack::Review(why) => (Verdict::Review, why),
    };
    let finding = Finding { check: "submission".into(), summary: why.clone(), ..Finding::default() };
    let items = columns.iter().filter(|column| !column.on_paper);
    let items = items.map(|column| Item::unjudged(&column.name, column.max_points, verdict, finding.clone()));
    Graded { items: items.collect(), ..Graded::default() }
}

pub fn student(
    mut student: Enrolment,
    work: Option<(&Submission, &Done)>,
    columns: &[Column],
    rule: &Rule,
) -> Student {
    let nothing = Err(if student.doubts.is_empty() {
        Lack::Missing("nothing was handed in".into())
    } else {
        Lack::Review("it is not certain which work is this student's".into())
    });
    let verdicts = work.map_or(&nothing, |(_, done)| &done.graded);
    let graded = verdicts.clone().unwrap_or_else(|lack| without_program(&lack, columns));
    let marks: Vec<Mark> = columns.iter().map(|column| mark(column, &graded, &student.overrides)).collect();
    let (of_program, on_paper) = marks.split_at(columns.iter().filter(|column| !column.on_paper).count());
    let sum = |marks: &[Mark], of: fn(&Mark) -> f64| cents(marks.iter().map(of).sum());
    let (uncapped, full) = (sum(of_program, |mark| mark.points), sum(of_program, |mark| mark.max_points));
    let earned = binding_cap(&graded, of_program).map_or(uncapped, |cap| cap.points);

    let total = student.overrides.iter().find_map(|entry| match entry.change {
        Change::Total(total) => Some(total),
        _ => None,
    });
    let excused = student.is_excused();
    let attempt = work.map(|(submission, done)| &submission.attempts[done.found.attempt]);
    let mut late = attempt.and_then(|attempt| rule.judge(&student, attempt.time, attempt.late, earned, full));
    if let Some(late) = &mut late
        && (total.is_some() || excused)
    {
        (late.penalty, late.assumed) = (0.0, false);
    }
    let penalty = late.as_ref().map_or(0.0, |late| late.penalty);
    let before_adjusting = total.unwrap_or(earned + sum(on_paper, |mark| mark.points) - penalty);
    let score = cents(before_adjusting + adjustment(&student.overrides, None).unwrap_or(0.0)).max(0.0);
    let max_score = sum(&marks, |mark| mark.max_points);
    let outcome = match outcome(of_program) {
        _ if matches!(verdicts, Err(Lack::Missing(_))) && !of_program.iter().any(|mark| mark.by_hand) => {
            Outcome::Missing
        }
        Outcome::Review | Outcome::Error if total.is_some() && score >= max_score => Outcome::Correct,
        Outcome::Review | Outcome::Error if total.is_some() => Outcome::Faulty,
        outcome => outcome,
    };
    let unsettled = marks.iter().any(|mark| matches!(mark.verdict, Verdict::Review | Verdict::Error));

    let provisional = unsettled && total.is_none() && !excused;
    let is_marked_late = attempt.is_some_and(|attempt| attempt.late);

    let work = work.zip(attempt).map(|((submission, Done { found, .. }), attempt)| {
        student.notes.splice(0..0, found.notes.iter().cloned());
        student.flags.extend(found.flags.iter().cloned());
        Work {
            name: submission.name.clone(),
            file: found.file.clone(),
            fingerprint: found.fingerprint.clone(),
            handed_in: attempt.time.or(student.timing.handed_in),
            returns_as: attempt.returns_as.clone(),
        }
    });
    let basis = StudentBasis {
        is_marked_late,
        minutes_late: student.timing.minutes_late,
        extension: student.timing.extension,
        is_stranger: student.is_stranger,
        doubts: student.doubts,
        flags: student.flags,
    };
    let Enrolment { submission, stem, person, section, overrides, questionnaire, notes, .. } = student;
    let mut flags = [
        basis.flags.clone(),
        graded.flags.clone(),
        stale::flags(&overrides),
        costs::flags(&graded, &overrides),
    ]
    .concat();
    let fingerprint = work.as_ref().map_or("", |work| &work.fingerprint);
    flags.retain(|flag| !questions::is_checked(flag, fingerprint, &overrides));
    if provisional {
        flags.extend(basis.doubts.iter().cloned());
    }
    Student {
        submission,
        stem,
        person,
        section,
        outcome,
        score: (outcome != Outcome::Error).then_some(score),
        max_score,
        provisional,
        excused,
        marks,
        late,
        overrides,
        work,
        questionnaire,
        notes,
        flags,
        graded,
        basis: Some(basis),
    }
}

fn mark(column: &Column, graded: &Graded, overrides: &[Override]) -> Mark {
    let by_hand = overrides.iter().find_map(|entry| match &entry.change {
        Change::Points { item, points } if *item == column.name => Some((*points, &entry.reason)),
        _ => None,
    });
    let (verdict, points, reason) = match (by_hand, graded.items.iter().find(|item| item.name == column.name))
    {
        (Some((points, reason)), _) => {
            let verdict = if points >= column.max_points { Verdict::Pass } else { Verdict::Fail };
            (verdict, points, format!("marked by hand: {reason}").trim_end_matches([':', ' ']).into())
        }
        // An earlier release has stored the full points with an `error`.
        (None, Some(item)) if item.verdict == Verdict::Error => (Verdict::Error, 0.0, item.reason().into()),
        (None, Some(item)) => match costs::points(item, graded, overrides) {
            Some(points) if points >= column.max_points => (Verdict::Pass, points, String::new()),
            Some(points) => (Verdict::Fail, points, item.reason().into()),
            None => (item.verdict, item.points, item.reason().into()),
        },
        (None, None) => (Verdict::Review, 0.0, "not marked yet".into()),
    };
    let (item, max_points) = (column.name.clone(), column.max_points);
    let mut mark = Mark { item, verdict, points, max_points, reason, by_hand: by_hand.is_some() };
    // A mark that is in doubt has nothing to adjust yet.
    if let Some(change) = adjustment(overrides, Some(&column.name))
        && matches!(verdict, Verdict::Pass | Verdict::Fail)
    {
        mark.points = cents((points + change).clamp(0.0, max_points));
        mark.verdict = if mark.points >= max_points { Verdict::Pass } else { Verdict::Fail };
        mark.reason =
            format!("adjusted by hand from {points}: {}", mark.reason).trim_end_matches([':', ' ']).into();
        mark.by_hand = true;
    }
    mark
}

/// The sum of the signed values that were given for `item`, or for the score if that is `None`.
pub fn adjustment(overrides: &[Override], item: Option<&str>) -> Option<f64> {
    let points = overrides.iter().filter_map(|entry| match &entry.change {
        Change::Adjust { item: own, points } if own.as_deref() == item => Some(*points),
        Change::Wording(cost) if item == Some(GAME) => Some(-cost),
        _ => None,
    });
    points.reduce(|a, b| cents(a + b))
}

/// What the grader would have said, had these been its verdicts.
fn outcome(marks: &[Mark]) -> Outcome {
    let behaviour = marks.iter().filter(|mark| mark.item != STYLE);
    let items =
        behaviour.map(|mark| Item::unjudged(&mark.item, mark.max_points, mark.verdict, Finding::default()));
    Graded { items: items.collect(), ..Graded::default() }.outcome()
}
