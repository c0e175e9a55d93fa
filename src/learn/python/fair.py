"""Decides which recipes give lines that a handout can be taken to cover."""

from __future__ import annotations

import re

from .recipes import JUNK, NONSENSE, is_number, is_spelled, lengths, number_recipes
from .typed import Field, Recipe, Trial

# For each fair recipe, the slip that it makes. A slip is kept only if the solution refuses it.
Fair = dict[Recipe, "str | None"]

FROM_ZERO = re.compile(r"(?<![\w.])0 ?(-|\.\.|to|and|or) ?\w")
OPPOSITES = {"y": "n", "n": "y", "yes": "no", "no": "yes"}


def is_refused(trial: Trial | None) -> bool:
    return trial is not None and trial.refusals >= 0.8 * trial.uses > 0


def is_taken(trial: Trial) -> bool:
    return trial.refusals + trial.crashes < 0.9 * trial.uses


def is_matched(trial: Trial) -> bool:
    return len(trial.matches) >= 0.5 * trial.uses and trial.crashes <= 0.5 * trial.uses


def fair_recipes(field: Field, screens: str) -> Fair:
    """`screens` is what the solution shows before this ask."""
    trials = {recipe: trial for recipe, trial in field.trials.items() if trial.uses}
    fair: Fair = dict.fromkeys(keywords(field, screens))
    fair.update(dict.fromkeys(numbers(field) if is_number(field) else texts(field)))
    junk = trials.get(JUNK, Trial()).statements
    for recipe, trial in trials.items():
        if recipe[0] == "given" and is_taken(trial) and (trial.statements != junk or not fair):
            fair[recipe] = None
        elif recipe == ("sentence",) and not trial.refusals + trial.crashes and ("word",) in fair:
            fair[recipe] = None
        elif recipe[0] == "odd" and is_refused(trial):
            fair[recipe] = recipe[2]
        elif recipe[0].endswith("spelled") and recipe not in fair and is_refused(trial):
            fair[recipe] = NONSENSE
    if all(fair.values()) and field.outer is None:
        # Where few lines are legal at a time, the player has to try until one is.
        is_legal = {it: trial.refusals + trial.crashes < trial.uses for it, trial in trials.items()}
        fair.update((it, None) for it in trials if is_legal[it] and it[0] != "odd")
    if is_else_unreached(field, fair):
        fair.update(dict.fromkeys(("keyword", it) for it in offered(field.keywords(), screens)))
    # Whatever has a branch of its own is meant.
    reached = {line for recipe in fair for line in trials.get(recipe, Trial()).statements} | junk
    endings = {line for it in trials if it[0] != "odd" for line in trials[it].ending}
    zero, negative = (next((r for r in trials if r[:2] == ("odd", t)), ()) for t in ("0", "-3"))
    # A joined list is often given only in part, so in a few tries it may seldom have matched.
    joined = [it for it, trial in trials.items() if it[0] == "joined" and trial.matches]
    for recipe in (zero, negative, ("mixed",), *joined):
        trial = trials.get(recipe, Trial())
        is_new = trial.statements - reached or (endings and trial.ending - endings)
        if recipe not in fair and is_taken(trial) and is_new:
            fair[recipe] = None
    starts_at_zero = 0 in field.constants(is_ordering=True) or FROM_ZERO.search(screens)
    if zero in trials and fair.get(negative) and starts_at_zero:
        fair.setdefault(zero, None)
    return fair


def keywords(field: Field, screens: str) -> list[Recipe]:
    """Of several words for one thing, only those that the solution tells the player about."""
    words = field.keywords()
    shown = set(re.findall(r"\w+", screens.lower()))

    def statements(word: str) -> set[int]:
        return field.trials.get(("keyword", word), Trial()).statements

    def stands_for(word: str, other: str) -> bool:
        ours, theirs = word.lower(), other.lower()
        if word == other or not word or not other or statements(word) != statements(other):
            return False
        is_same_word = ours.startswith(theirs) or theirs.startswith(ours)
        if (ours in shown) != (theirs in shown):
            return theirs in shown and (is_same_word or not word.isdigit())
        # "(q)uit" shows only q. Where "quit (q)" shows both, the short one is what is typed.
        is_later = (len(word), words.index(word)) > (len(other), words.index(other))
        return is_same_word and is_later and not word.isdigit()

    kept = [word for word in words if not any(stands_for(word, other) for other in words)]
    recipes: list[Recipe] = [("keyword", word) for word in kept]
    if field.outer:
        return recipes  # A line may have been refused for its other parts.
    return [it for it in recipes if not is_refused(field.trials.get(it))]


def numbers(field: Field) -> list[Recipe]:
    is_menu = len(field.keywords()) > 1 and not any(key[1] for key in field.numbers)
    if is_menu and not is_refused(field.trials.get(("number",))):
        return [("edge",)] if is_refused(field.trials.get(JUNK)) and is_checked(field) else []
    return number_recipes(field)


def is_checked(field: Field) -> bool:
    """Whether the solution refuses a number that is not on its menu."""
    return field.trials.get(("number",), Trial()).refusals > 0


def texts(field: Field) -> list[Recipe]:
    trials = {recipe: trial for recipe, trial in field.trials.items() if trial.uses}
    if field.separator and (found := parts(field)):
        joined = [it for it in trials if it[0] == "joined" and is_matched(trials[it])]
        return found + [it for it in joined if is_taken(trials[it])]
    kinds = ("held", "letter of", "word of", "joined", "compared", "kept")
    words = {word.lower() for word in field.keywords()}
    found = []
    for recipe, trial in trials.items():
        is_keyword = {line.lower() for line in trial.lines} <= words
        # With `line[0]` or `startswith`, any text that starts like a keyword would do.
        is_prefix = bool(words) and not any(len(it) > 1 for it in words) and not others(field)
        if recipe[0] in kinds and is_matched(trial) and is_taken(trial):
            if not is_keyword and not is_prefix and fits(field, trial):
                found.append(recipe)
    lines = {line for recipe in found for line in trials[recipe].lines}
    if ("kept",) in found:
        # What is kept at one time may be asked for at another.
        found += [("given", line) for line in sorted(trials["kept",].lines)[:2]]
    like = [("like", recipe[1]) for recipe in found if recipe[0] == "held"]
    anagrams = [("anagram", recipe[1]) for recipe in like]
    anagrams = [it for it in anagrams if it in trials and is_taken(trials[it])]
    if is_spelled(field):
        spelled: list[Recipe] = [("spelled", length) for length in lengths(field)]
        return found + [it for it in spelled + like + anagrams if is_taken(trials.get(it, Trial()))]
    if lines and all(len(line) == 1 for line in lines):
        return [*found, ("letter",)] if all(map(str.isalpha, lines)) else found
    if any(line[-1].isdigit() for line in lines):
        return found + like
    return [*found, *like, ("word",)] if takes_any_word(field) else found + anagrams


def fits(field: Field, trial: Trial) -> bool:
    return not is_spelled(field) or all(len(line) in lengths(field) for line in trial.lines)


def others(field: Field) -> bool:
    """Whether the solution does more with the line than compare it with its keywords."""
    return bool(field.inner) or len(field.texts) > len(field.keywords())


def takes_any_word(field: Field) -> bool:
    trial = field.trials.get(("word",), Trial())
    is_used = trial.echoes > 0 or others(field) or not any(field.keywords())
    return is_used and is_taken(trial)


def parts(field: Field) -> list[Recipe]:
    """For each command, the number of parts with which the solution does the most."""
    found: list[Recipe] = []
    tried = [it for it, trial in field.trials.items() if it[0] == "parts" and is_taken(trial)]
    for command in dict.fromkeys(recipe[1] for recipe in tried):
        sizes = {it: len(field.trials[it].statements) for it in tried if it[1] == command}
        best = sorted(it for it in sizes if sizes[it] >= 0.9 * max(sizes.values()))
        found += best if field.is_looped else best[:1]
    return found


def is_else_unreached(field: Field, fair: Fair) -> bool:
    """Whether any other line takes a branch, as "n" does in `if answer != "y"`."""
    has_only_keywords = all(it[0] == "keyword" or fair[it] for it in fair)
    is_guarded = is_checked(field) if is_number(field) else JUNK in fair
    return bool(field.keywords()) and has_only_keywords and not is_guarded


def offered(words: list[str], screens: str) -> list[str]:
    """The other answers that the solution's screens list beside its keywords."""
    known = {word.lower() for word in words}
    lists = [
        re.findall(r"\w+", re.sub(r"\bor\b", "", chain))
        for chain in re.findall(r"\w+(?:['\"]?\s*(?:/|,? or |,)\s*['\"]?\w+)+", screens.lower())
    ]
    lists.append(re.findall(r"(?m)(?:^|[\s(\[])(\w)(?:[)\]]|[.:] | [-=] )", screens.lower()))
    found = [it for listed in lists if known & set(listed) for it in listed]
    found = found or [OPPOSITES[word] for word in known if word in OPPOSITES]
    is_upper = any(word.isupper() for word in words)
    return [it.upper() if is_upper else it for it in dict.fromkeys(found) if it not in known]
