"""The Forge without a browser. Jobs run in this process, so the code in them is only ever our own."""

import asyncio

import pytest

from fake_page import Browser, awaited, check_keeper, control, markup_of
from forge_code import PAST_GAME_OVER, Q_LEARNING, RETURN, SWEEP, file_of
from forge_rig import here
from qengine.errors import InputError
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.forge.workbook import TOP
from qworkshop.stations.forge.panes import ladder, lesson, teachers, verdict
from qworkshop.stations.forge.state import KIND, ForgeState


class Unguarded:
    def __init__(self):
        self.jobs = []

    async def run(self, job, fresh=False, on_lines=len):
        await asyncio.sleep(0)
        self.jobs.append(fresh)
        return here(job)

    def warm(self):
        pass

    forget = close = warm


class Forge(ForgeState):
    def __init__(self, host):
        super().__init__(host, Unguarded())


async def checked(tab, name, code):
    tab.keeper.go_to(name)
    tab.wait()
    tab.keeper.edit(name, code)
    tab.keeper.check()
    await tab.until(lambda: not tab.keeper.checking.busy)
    return tab.keeper.standing(name)


async def saved(tab):
    tab.keeper.leaving()
    await tab.settle()


@awaited
async def test_a_pass_belongs_to_the_code_that_earned_it_and_to_what_that_calls():
    tab = await Browser().open(Forge)
    forge = tab.keeper
    n_steps = """def n_step_target(rewards, next_value, terminated, gamma):
    return discounted_return([*rewards, 0 if terminated else next_value], gamma)\n"""
    assert await checked(tab, "discounted_return", RETURN) == "pass"
    assert await checked(tab, "n_step_target", n_steps) == "pass"
    assert await checked(tab, "q_learning", PAST_GAME_OVER) == "fail"
    assert forge.passed(list(EXERCISES)) == 2
    for section in ("discounted_return", TOP):
        tab.wait()
        forge.edit(section, "x = 1")
        assert forge.standing("n_step_target") == "begun"
        forge.undo()
        assert forge.section == section
        assert forge.passed(list(EXERCISES)) == 2


@awaited
async def test_work_comes_back_in_a_new_tab_without_running_and_two_tabs_both_keep_theirs():
    browser = Browser()
    first = await browser.open(Forge)
    await checked(first, "q_learning", Q_LEARNING)
    await saved(first)
    second = await browser.open(Forge)
    assert (second.keeper.standing("q_learning"), second.keeper.runner.jobs) == ("pass", [])
    for tab, code in ((first, "# first"), (second, "# second")):
        tab.keeper.edit("sarsa", code)
        await saved(tab)
    assert (await first.reload()).keeper.book.code("sarsa") == "# first"
    kept = b"".join(content for _, content in browser.records.values())
    assert b"# first" in kept
    assert b"# second" in kept


@awaited
async def test_opening_a_file_runs_nothing_and_keeps_the_work_it_replaces():
    tab = await Browser().open(Forge)
    tab.keeper.edit("sarsa", "# mine")
    tab.keeper.open_file("theirs.py", file_of(RETURN).encode())
    await saved(tab)
    assert tab.keeper.runner.jobs == []
    _, mine = tab.store.things(KIND)
    await tab.keeper.open_saved(mine)
    assert tab.keeper.book.code("sarsa") == "# mine"


@awaited
async def test_a_refused_file_or_paste_changes_nothing():
    forge = (await Browser().open(Forge)).keeper
    before = forge.book
    with pytest.raises(InputError, match="none of the exercises"):
        forge.open_file("essay.py", b"print('hello')")
    with pytest.raises(InputError, match="larger than 300 kB"):
        forge.edit("sarsa", "#" * 300_000)
    assert (forge.book, forge.undo_label) == (before, "")


@awaited
async def test_damaged_saved_work_is_named_and_the_forge_still_opens():
    browser = Browser()
    tab = await browser.open(Forge)
    tab.keeper.edit("sarsa", "# mine")
    await saved(tab)
    browser.records = {key: (label, content[:-5]) for key, (label, content) in browser.records.items()}
    assert "damaged" in (await browser.open(Forge)).notices[0]


@awaited
async def test_the_answer_comes_after_a_pass_or_after_a_try_and_every_hint():
    tab = await Browser().open(Forge)
    await checked(tab, "q_learning", PAST_GAME_OVER)
    for _ in EVERYTHING["q_learning"].hints:
        assert not tab.keeper.may_compare
        control(lesson.lesson(tab.keeper), "hint").action()
    assert tab.keeper.may_compare
    await tab.follow("#forge?answers=off&hints=off")
    assert await checked(tab, "q_learning", Q_LEARNING) == "pass"
    shown = markup_of(lesson.lesson(tab.keeper)) + markup_of(verdict.details(tab.keeper, print, print))
    assert "hint" not in shown
    assert "Compare" not in shown


@awaited
async def test_an_error_in_an_earlier_exercise_leads_there():
    tab = await Browser().open(Forge)
    tab.keeper.edit("discounted_return", "def discounted_return(rewards, gamma):\n    pass\n    return 1 / 0")
    await checked(tab, "n_step_target", "def n_step_target(*given):\n    return discounted_return([1], 1)")
    assert verdict.fault(tab.keeper) == ("discounted_return", 3)


@pytest.mark.slow
@awaited
async def test_a_broken_agent_is_diagnosed_before_it_is_edited_and_stays_out_of_the_file():
    tab = await Browser().open(Forge, "#forge?exercise=bug_1")
    tab.keeper.check(patient=True)
    await tab.until(lambda: not tab.keeper.checking.busy)
    assert tab.keeper.standing("bug_1") == "fail"
    assert "bug_1" not in tab.keeper.book.text


@awaited
async def test_an_assignments_link_sets_its_exercises_in_order_and_names_a_wrong_one():
    teacher = (await Browser().open(Forge, "#forge?page=teachers")).keeper
    for name in ("ReplayMemory", "sarsa", "bug_2"):
        teacher.assign(name, True)
    student = (await Browser().open(Forge, teacher.assignment_link())).keeper
    assert student.settings.counted == ["sarsa", "ReplayMemory", "bug_2"]
    assert (student.settings.page, student.settings.name) == ("exercise", "sarsa")
    assert ladder.teachers_press(teacher)
    assert not ladder.teachers_press(student)
    assert "no exercise named “sarza”" in (await Browser().open(Forge, "#forge?assigned=sarza")).notices[0]


@awaited
async def test_every_exercise_opens_by_its_name():
    tab = await Browser().open(Forge)
    for name, exercise in EVERYTHING.items():
        await tab.follow(f"#forge?exercise={name}")
        assert tab.keeper.book.code(tab.keeper.section).strip() == exercise.starter.strip()
        assert "`" not in markup_of(lesson.lesson(tab.keeper))
    assert tab.notices == []


@awaited
async def test_a_class_is_marked_only_after_a_press_and_each_file_in_a_fresh_interpreter():
    tab = await Browser().open(Forge, "#forge?page=teachers&assigned=discounted_return,value_sweep")
    files = {"ann.py": file_of(RETURN, SWEEP).encode(), "<bo>.py": file_of(RETURN).encode(), "cy.py": b"\0"}
    room = tab.keeper.classroom
    room.add(files.items())
    assert tab.keeper.runner.jobs == []
    control(teachers.pile(tab.keeper), "Mark 3 files").action()
    await tab.until(lambda: not room.activity.busy)
    assert tab.keeper.runner.jobs == [True, True]
    table = teachers.results(tab.keeper)
    assert all(part in table for part in ("2 of 2", "1 of 2", "&lt;bo&gt;", "Python text"))


@pytest.mark.parametrize("seed", range(4))
@awaited
async def test_undo_and_reload_keep_their_promises(seed):
    def type_code(forge, rng):
        forge.edit(
            rng.choice([TOP, *EVERYTHING]), rng.choice([RETURN, SWEEP, "", "# %% sarsa\n", "x = (\n\n"])
        )

    def start_again(forge, rng):
        forge.go_to(rng.choice(list(EVERYTHING)))
        forge.start_again()

    def open_file(forge, rng):
        forge.open_file("a.py", file_of(rng.choice([RETURN, Q_LEARNING, ""])).encode())

    await check_keeper(Forge, [type_code, start_again, open_file], lambda forge: forge.book.text, seed)
