"""The course as `make test-site` builds it: the working copy, with its solutions."""

import functools

from project import NOTEBOOKS, ROOT

from svmteach import notebooks
from svmteach.course import Course
from svmteach.site.edition import Edition


@functools.cache
def edition_in(language):
    course = Course(ROOT)
    chosen = {course.name(path): notebooks.read(path) for path in NOTEBOOKS}
    return Edition(course, chosen, language, solutions=True)
