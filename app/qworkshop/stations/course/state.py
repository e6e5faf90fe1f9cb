"""Which of the course's pages is open. What the student has done is saved work, which `Progress` reads."""

from collections.abc import Collection

from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Keeper
from qworkshop.links import Link
from qworkshop.stations.course.lessons import LESSONS
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS, Assignment
from qworkshop.stations.course.model.lesson import Lesson
from qworkshop.stations.course.model.progress import Progress
from qworkshop.stations.course.settings import CourseSettings


class CourseState(Keeper[CourseSettings]):
    name, settings_class = "course", CourseSettings

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = Progress(host.store)

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.settings.lesson)

    @property
    def assignment(self) -> Assignment | None:
        return next((each for each in ASSIGNMENTS if each.page == self.settings.page), None)

    async def arrive(self, link: Link, revisit: bool = False, autosave: str = "") -> None:
        """Each address is a page of its own: `#course` is always the list, and a link is no step of Undo."""
        await self.host.store.refresh()
        self.arrived = False
        await super().arrive(link, revisit)

    def start_again(self, lessons: Collection[str], label: str) -> None:
        with self.undoable(label, also=self.progress.forget(lessons)):
            pass
