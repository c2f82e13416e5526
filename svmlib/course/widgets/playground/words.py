"""Everything the playground says. The browser fills in the {fields}."""

from ....common.language import _
from ..live_output import WAITING


def words() -> dict[str, str]:
    return {
        "add": _("Add"),
        "presets": _("Presets"),
        "undo": _("Undo"),
        "reset": _("Reset"),
        "clear": _("Clear"),
        "margin": _("Margin"),
        "feature_margin": _("Margin in feature space"),
        "support": _("Support vectors"),
        "errors": _("Errors"),
        "kernel": _("Kernel"),
        "linear": _("Linear"),
        "polynomial": _("Polynomial"),
        "gaussian": _("Gaussian"),
        "given": _("Your kernel"),
        "degree": _("degree d"),
        "hard": _("∞ (hard margin)"),
        "point": _("Point {number}"),
        "relabel": _("Change label"),
        "remove": _("Delete"),
        "ring": _("support vector, sized by α"),
        "error": _("error"),
        "shared": _("in both hulls"),
        "picture": _("The points and their SVM."),
        "help": _(
            "Drag a point to move it. Click or tap an empty place to add one. "
            "Select a point to read its α, change its label or delete it."
        ),
        "keys": _(
            "Keys in the picture: N and P select the next and previous point, arrows move it "
            "(finely with Shift), L changes its label, Delete removes it, A adds one, "
            "Ctrl+Z undoes, and Esc leaves."
        ),
        "empty": _("There are no points. Click or tap in the picture to add one."),
        "one_class": _("All the points are in one class. An SVM needs a point of the other too."),
        "hulls_meet": _(
            "No hard margin exists: the star lies in the convex hulls of both classes, so no line "
            "separates them. Lower C, or choose another kernel."
        ),
        "images_meet": _(
            "No hard margin exists: the convex hulls of the two classes meet in feature space. "
            "Lower C, or change the kernel."
        ),
        "constant": _("The optimum has w = 0, so f is constant and there is no boundary."),
        "flat": _("f is constant as far as SMO can tell, so there is no boundary to draw."),
        "failed": _("No model. {reason}"),
        "unconverged": _("SMO has not converged, so no boundary is shown. Try a smaller C."),
        "twins": _("Points {first} and {second} coincide."),
        "clash": _(
            "Points {first} and {second} coincide and have different labels, "
            "so no kernel can separate them."
        ),
        "full": _("The playground holds at most {limit} points. Delete one to add another."),
        "outside": _("The point has not moved. Type a number between {low} and {high}."),
        "solving": _("Solving…"),
        "waiting": _(WAITING),
        "broken": _("This link is broken or cut short, so these are the usual starting points."),
    }
