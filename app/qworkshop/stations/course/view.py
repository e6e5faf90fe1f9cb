"""The course's pages: the list of lessons, one lesson, an assignment, or the teacher's page."""

from qworkshop.components.layout import Part
from qworkshop.components.markup.controls import Group
from qworkshop.runtime import page
from qworkshop.stations.course.dock import dock
from qworkshop.stations.course.panes.assignment_page import assignment_page
from qworkshop.stations.course.panes.lesson_page import lesson_page
from qworkshop.stations.course.panes.overview import overview
from qworkshop.stations.course.panes.teachers import teachers_page
from qworkshop.stations.course.state import CourseState
from qworkshop.stations.station import Station


class Course(Station[CourseState]):
    keeper_class = CourseState

    def layout(self) -> Part:
        self._body = self.controls(self._page, "course")
        return self._body

    def set_showing(self, showing: bool) -> None:
        """Back from the stations, a student goes on from what they found there."""
        returning, lesson, progress = showing and not self.showing, self.state.lesson, self.state.progress
        super().set_showing(showing)
        if returning and lesson and progress.tried(lesson) and not progress.done(lesson):
            page.soon(lambda: self._body.reveal(".course-found"))

    def _page(self) -> Group:
        if lesson := self.state.lesson:
            return lesson_page(self.state, lesson, dock.begin)
        if assignment := self.state.assignment:
            return assignment_page(self.state.progress, assignment)
        if self.state.settings.page == "teachers":
            return teachers_page(page.print_page)
        return overview(self.state)
