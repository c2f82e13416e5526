"""The files that take marks and feedback back to Moodle or Canvas.

A mark is written only if it is whole, and only where it cannot land on another student.
"""

import csv
import io
import zipfile
from dataclasses import dataclass, field

from ..folder import Folder
from ..student import Student


@dataclass
class Upload:
    grades: list[list[str]] = field(default_factory=list)
    feedback: dict[str, str] = field(default_factory=dict)
    sent: list[Student] = field(default_factory=list)  # whose marks are in `grades`
    advice: list[str] = field(default_factory=list)

    def write(self, folder: Folder) -> None:
        """An earlier run's files must not stay, to be uploaded in place of these."""
        for name in ("grades.csv", "feedback.zip"):
            (folder.path / "upload" / name).unlink(missing_ok=True)
        if self.grades:
            csv.writer(text := io.StringIO()).writerows(self.grades)
            folder.write("upload/grades.csv", text.getvalue().encode())
        if self.feedback:
            with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in self.feedback.items():
                    archive.writestr(name, content)
            folder.write("upload/feedback.zip", packed.getvalue())


def grade(student: Student, folder: Folder, maximum: float) -> float | None:
    """The total, scaled to the maximum, and never beyond it or below 0."""
    if (total := student.total(folder.stages)) is None:
        return None
    return min(max(round(total / folder.assignment.most * maximum, 2), 0), maximum)


def number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None
