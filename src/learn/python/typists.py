"""Players that make up their lines: one to learn what each ask takes, and one to play fairly."""

from __future__ import annotations

import re
from collections import Counter
from types import FrameType

from . import held
from .common import Dice
from .fair import Fair, fair_recipes
from .prompts import range_in
from .recipes import FRACTION, OTHER_CASE, OUT_OF_RANGE, Writer, is_number, worth_trying
from .runs import Player, Run, Screen, Typed
from .source import Source
from .typed import Field, Recipe, Text, Trial, follow

MOST_LINES = 70
MOST_SCREENS_OF_A_FORM = 5
# A draw among fewer may just as well say who goes first.
FEWEST_SECRETS = 5
COMPLAINT = re.compile(
    r"invalid|error|unknown|\bnot\b|n't|cannot|\bno such|\bno \w+ (for|with|named|called|found)"
    r"|must|please|sorry|try again|\bonly\b|already|insufficient|too many|between|out of",
    re.IGNORECASE,
)
# At the end, "not" and "sorry" are as likely to be the answer: "not a prime", "sorry, you lose".
LAST_COMPLAINT = re.compile(
    r"valid|error|unknown|cannot|can't|must|please|try again|\bonly\b|between|out of range",
    re.IGNORECASE,
)
ASKING_AGAIN = re.compile(r"invalid|error|\bnot\b|must|try again", re.IGNORECASE)


def leaves_draws_open(line: str, screen: Screen) -> bool:
    """Whether each number of a line gets a draw, in an order on which right programs may differ."""
    numbers = [int(it) for it in re.findall(r"\d+", line)]
    return 1 < len(screen.draws) <= len(numbers) and numbers != sorted(set(numbers))


class Asks:
    """What is known of the solution's asks."""

    def __init__(self, source: Source, given: list[str], never_type: list[str]) -> None:
        self.given, self.never_type = given, never_type
        self.literals = source.literals
        self.fields: dict[str, Field] = {}
        # What has been on the screen before each ask.
        self.screens: dict[str, set[str]] = {}
        self.fair: dict[Field, Fair] = {}
        # The statements with which an ask refuses odd lines.
        self.refusals: set[tuple[str | None, frozenset[int]]] = set()
        # How often some statements have changed a variable. One time proves little: a passing value
        # may change in a refusal, and a total may happen to equal the line.
        self.changes: dict[tuple[str | None, frozenset[int]], Counter[bool]] = {}
        # These can be typed from, though no variable holds them yet.
        self.stock: held.Held = {f"<column {n}>": it for n, it in enumerate(source.columns)}
        self.stock["<literals>"] = sorted(it for it in source.literals if it.isalnum())
        # The entries of the data files, by their sorted letters.
        self.anagrams: dict[str, list[str]] = {}
        for entry in (entry for column in source.columns for entry in column):
            self.anagrams.setdefault("".join(sorted(entry)), []).append(entry)

    def settle(self) -> None:
        for ask, line in self.fields.items():
            for field in [line, *line.inner.values()]:
                fair = fair_recipes(field, "\n".join(sorted(self.screens[ask])))
                self.fair[field] = {it: fair[it] for it in fair if fair[it] not in self.never_type}


def gives_a_clue(run: Run) -> bool:
    """Whether the last line was held against the secret. "Too low" then answers it."""
    line, draws = run.typed()[-1].line, run.screens[0].draws
    if len(draws) != 1 or draws[0]["size"] < FEWEST_SECRETS or not re.fullmatch(r"-?\d+", line):
        return False
    secret = draws[0].get("value")
    return isinstance(secret, int) and {int(line), secret} in run.screens[-1].ordered


class Observer(Player):
    """Notes on each screen whether the solution has refused the line before it."""

    def __init__(self, asks: Asks) -> None:
        self.asks = asks
        self.before: dict[str, str] | None = None
        self.frames: list[FrameType] = []

    def variables(self, frames: list[FrameType]) -> held.Held:
        """Also forgets those of the calls that have returned since the last ask."""
        if self.before is not None:
            lasting = held.variables([frame for frame in frames if frame in self.frames])
            self.before = {name: it for name, it in self.before.items() if name in lasting}
        self.frames = frames
        return held.variables(frames)

    def note_refusal(self, run: Run, now: held.Held, is_odd: bool) -> None:
        if self.before is None or run.ending in ("crashed", "endless"):
            return
        earlier, screen = run.screens[-2:]
        # At the end no variable is left to show whether the line has changed something.
        if screen.ask is None and not is_odd:
            return
        key = earlier.ask, frozenset(screen.statements)
        usual = [] if earlier.is_refusal else earlier.chunks
        news = [chunk[0] for chunk in screen.chunks if chunk not in usual]
        prompt = news.pop() if news and screen.ask and screen.chunks[-1][0] == news[-1] else ""
        complaint = COMPLAINT if screen.ask else LAST_COMPLAINT
        complains = complaint.search("".join(news)) or ASKING_AGAIN.search(prompt)
        # A menu that comes round again without a word has only fallen through.
        callers = [(it.ask or "").partition(" ")[2] for it in (earlier, screen)]
        is_near = screen.ask == earlier.ask or (bool(news) and callers[0] == callers[1] != "")
        # A quiz that draws its next question has moved on.
        is_new = bool(screen.draws) and screen.chunks[-1:] != earlier.chunks[-1:]
        asks_again = is_near and not is_new and (bool(news) or len(screen.chunks) == 1)
        typed = [it.line for it in run.typed()[-3:]]
        drawn = [draw.get("value") for draw in screen.draws]
        changes = self.asks.changes.setdefault(key, Counter())
        changes[held.has_changed(self.before, now, typed, drawn) or gives_a_clue(run)] += 1
        if complains or (is_odd and asks_again) or key in self.asks.refusals:
            screen.is_refusal = changes[False] > changes[True]
        if screen.is_refusal and is_odd:
            self.asks.refusals.add(key)


class Typist(Observer):
    """Types fair lines. Each game has its own habits, so that games differ in kind."""

    def __init__(self, asks: Asks, dice: Dice) -> None:
        super().__init__(asks)
        self.dice = dice
        self.weights: dict[tuple[Field, Recipe], float] = {}
        self.patience = dice.choice([0, 1, 2, 3, 5, 6, 7, 9, 12, 16, 22])
        self.slips = dice.choice([0, 0, 0.1, 0.3])
        self.repeats = dice.choice([0, 0, 0.1, 0.4])
        self.favourite = dice.choice([None, None, None, 0.0, 0.5, 0.8, 0.999999])
        self.lines = 0
        # What to type before it chooses for itself.
        self.first_recipes: list[Recipe] = []
        self.used: list[tuple[Field, Recipe, str]] = []
        self.is_odd = False
        # The lines up to the first that turned out not to be fair.
        self.fair_lines: int | None = None

    def pick(self, run: Run, size: int) -> int:
        if self.favourite is not None and self.dice.chance(0.4):
            return int(self.favourite * size)
        return self.dice.below(size)

    def choose(self, field: Field) -> Recipe | None:
        fair = self.asks.fair.get(field, {})
        if self.first_recipes and self.first_recipes[0] in fair:
            return self.first_recipes.pop(0)
        is_slip = self.dice.chance(self.slips)
        recipes = [it for it in fair if bool(fair[it]) == is_slip] or list(fair)
        if not recipes:
            return None
        return self.dice.weighted(recipes, [self.weight(field, it) for it in recipes])

    def weight(self, field: Field, recipe: Recipe) -> float:
        if (field, recipe) not in self.weights:
            self.weights[field, recipe] = self.dice.choice([0.05, 1, 1, 6])
        trial = field.trials.get(recipe, Trial())
        if trial.endings > 0.6 * trial.uses:
            return 0.01 if self.lines < self.patience else 20
        is_in_vain = trial.refusals > 0.9 * trial.uses and recipe[0] != "keyword"
        return self.weights[field, recipe] * (0.2 if is_in_vain else 1)

    def type_line(self, run: Run, frames: list[FrameType]) -> Typed | None:
        now = self.variables(frames)
        self.look_back(run, now)
        self.lines = len(run.screens) - 1
        if self.fair_lines is not None or self.lines >= MOST_LINES:
            return None
        typed = self.repeated(run) or self.fresh(run, {**self.asks.stock, **now})
        self.before = held.state(now) if typed and self.is_watched() else None
        return typed

    def is_watched(self) -> bool:
        return self.is_odd

    def field(self, run: Run) -> Field | None:
        return self.asks.fields.get(run.screens[-1].ask or "")

    def repeated(self, run: Run) -> Typed | None:
        """Now and then, a line that this ask has had before."""
        if not self.dice.chance(self.repeats):
            return None
        pairs = zip(run.screens, run.typed())
        ask = run.screens[-1].ask
        earlier = [it for screen, it in pairs if screen.ask == ask and not it.slip]
        if not earlier:
            return None
        self.used, self.is_odd = [], False
        typed = self.dice.choice(earlier)
        return Typed(typed.line, typed.is_keyword)

    def fresh(self, run: Run, now: held.Held) -> Typed | None:
        ask = run.screens[-1].ask
        earlier = [it.line for screen, it in zip(run.screens, run.typed()) if screen.ask != ask]
        field, writer = (
            self.field(run),
            Writer(now, earlier, self.asks.anagrams, self.dice, self.choose),
        )
        if field:
            field.stated = range_in("".join(text for text, _ in run.screens[-1].chunks[-1:]))
        line = writer.write(field) if field else None
        if field is None or line is None:
            return None
        self.used = writer.used
        slips = [self.asks.fair.get(it, {}).get(recipe) for it, recipe, _ in self.used]
        typed = Typed(line, self.used[-1][1][0] == "keyword", next(filter(None, slips), None))
        self.is_odd = typed.slip is not None
        if not self.is_odd and is_number(field) and "." in line:
            typed.slip = FRACTION
        elif not self.is_odd and field.folds_case and self.dice.chance(self.slips):
            capitals = line.upper() if typed.is_keyword else line.title()
            other = line.lower() if line.isupper() else capitals
            if other != line:
                typed.line, typed.slip = other, OTHER_CASE
        return None if typed.slip in self.asks.never_type else typed

    def look_back(self, run: Run, now: held.Held) -> None:
        screen, typed = run.screens[-1], run.typed()
        if not typed:
            return
        self.note_refusal(run, now, self.is_odd)
        is_repeat = not typed[-1].is_keyword and typed[-1] in typed[:-1]
        screen.marks.add((run.screens[-2].ask, typed[-1].slip, is_repeat))
        if run.screens[-2].is_refusal:
            screen.marks.add((run.screens[-2].ask, typed[-1].slip, "after a refusal"))
            if run.function and self.is_odd:
                screen.marks.add(tuple((len(it.line) > 1, it.line.isalpha()) for it in typed[-2:]))
        screen.marks.update((run.screens[-2].ask, it[:2]) for _, it, _ in self.used)
        if (self.is_odd and not screen.is_refusal) or leaves_draws_open(typed[-1].line, screen):
            self.fair_lines = len(typed) - 1

    def finish(self, run: Run) -> None:
        if run.ending != "stopped":
            self.look_back(run, {})


class Prober(Typist):
    """Tries everything that might be a line for an ask, and follows what becomes of it."""

    def __init__(self, asks: Asks, dice: Dice) -> None:
        super().__init__(asks, dice)
        self.curiosity = dice.choice([0.1, 0.3, 0.8])
        self.now: held.Held = {}
        self.words: list[tuple[Trial, str, int]] = []
        self.tried: list[tuple[Recipe, Trial]] = []

    def is_watched(self) -> bool:
        return True

    def field(self, run: Run) -> Field:
        ask = run.screens[-1].ask or ""
        shown = self.asks.screens.setdefault(ask, set())
        if len(shown) < 60:
            shown.update(text for text, _ in run.screens[-1].chunks + run.screens[0].chunks)
        if ask not in self.asks.fields:
            self.asks.fields[ask] = Field(self.asks.literals)
        return self.asks.fields[ask]

    def choose(self, field: Field) -> Recipe | None:
        is_known = not all(self.asks.fair.get(field, {}).values())
        if is_known and not self.dice.chance(self.curiosity):
            return super().choose(field)
        recipes = worth_trying(field, self.now, self.asks.given, self.dice)
        uses = [field.trials.get(it, Trial()).uses for it in recipes]
        return self.dice.weighted(recipes, [1 / (1 + count) ** 2 for count in uses])

    def repeated(self, run: Run) -> None:
        return None

    def fresh(self, run: Run, now: held.Held) -> Typed | None:
        self.now = now
        typed = super().fresh(run, now)
        if typed is None:
            return None
        for field, recipe, line in self.used:
            trial = field.latest = field.trials.setdefault(recipe, Trial())
            trial.uses += 1
            if len(trial.lines) < 40:
                trial.lines.add(line)
            if recipe == ("word",):
                self.words.append((trial, line, len(run.screens)))
        self.is_odd |= any(it[0] in ("odd", "misspelled") for _, it, _ in self.used)
        typed.line = follow(Text, typed.line, self.field(run))
        return typed

    def look_back(self, run: Run, now: held.Held) -> None:
        if not run.typed():
            return
        screen = run.screens[-1]
        self.note_refusal(run, now, self.is_odd)
        for field, recipe, _ in self.used:
            trial = field.trials[recipe]
            # An odd part spoils the line, which then says nothing of the other parts.
            if self.is_odd and recipe[0] != "odd" and len(self.used) > 1:
                trial.uses -= 1
                continue
            trial.refusals += screen.is_refusal
            trial.crashes += run.ending in ("crashed", "endless")
            trial.endings += run.ending == "ended" and screen.ask is None
            trial.statements |= screen.statements
            self.tried.append((recipe, trial))

    def finish(self, run: Run) -> None:
        super().finish(run)
        texts = run.texts()
        for trial, word, screen in self.words:
            trial.echoes += word in "".join(texts[screen:]).lower()
        # A short program asks for all its numbers, and only then looks at them.
        odd = [trial for recipe, trial in self.tried if recipe[0] == "odd"]
        if run.ending == "ended" and len(run.screens) <= MOST_SCREENS_OF_A_FORM and len(odd) < 2:
            for trial in odd or [trial for _, trial in self.tried]:
                trial.ending |= run.screens[-1].statements


class Reader(Observer):
    """Follows another player, and notes the refusals."""

    def __init__(self, asks: Asks, player: Player) -> None:
        super().__init__(asks)
        self.player = player

    def pick(self, run: Run, size: int) -> int | None:
        return self.player.pick(run, size)

    def type_line(self, run: Run, frames: list[FrameType]) -> Typed | None:
        now = self.variables(frames)
        self.look_back(run, now)
        self.before = held.state(now)
        return self.player.type_line(run, frames)

    def look_back(self, run: Run, now: held.Held) -> None:
        screen = run.screens[-1]
        if screen.typed is None:
            return
        if self.before is not None and screen.ask:
            typed = [it.line for it in run.typed()[-3:]]
            screen.is_idle = not screen.draws and not held.has_changed(self.before, now, typed, [])
        self.note_refusal(run, now, screen.typed.slip not in (None, OTHER_CASE, FRACTION))
        field = self.asks.fields.get(run.screens[-2].ask or "")
        if screen.is_refusal and field and is_number(field) and not screen.typed.slip:
            screen.typed.slip = OUT_OF_RANGE

    def finish(self, run: Run) -> None:
        if run.ending != "stopped":
            self.look_back(run, {})
