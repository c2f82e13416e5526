"""How many answers a second the playground draws in JupyterLab while a point is dragged."""

import browser
from playground_driver import Driver
from playwright.sync_api import Page

SECONDS = 4
TARGET = 20  # updates a second, for 40 points
CASES = {
    "40 points, linear, hard margin": "*datasets.blobs(40, noise=0.4)",
    "40 points, linear, no hard margin": "*datasets.blobs(40, noise=1.3)",
    "40 points, linear, C = 1": "*datasets.blobs(40, noise=1), C=1",
    "40 points, polynomial, hard margin": "*datasets.rings(40), Polynomial(2, 1)",
    "40 points, Gaussian, C = 10": "*datasets.moons(40, noise=0.1), Gaussian(0.5), C=10",
    "300 points, Gaussian, C = 10": "*datasets.moons(300, noise=0.1), Gaussian(0.5), C=10",
}
IMPORTS = "from svmlib import Gaussian, Polynomial, datasets, live"
# The pointer moves once a frame, as a mouse does. Playwright's own would wait for each move.
# The field is drawn anew once for each answer, and never for a mere move of the pointer.
CIRCLE_AND_COUNT = """async (field, [x, y, seconds]) => {
    let answers = 0;
    new MutationObserver(() => answers++).observe(field, { childList: true });
    const start = performance.now();
    for (let angle = 0; performance.now() - start < 1000 * seconds; angle += 0.3) {
        const place = { clientX: x + 12 * Math.cos(angle), clientY: y + 12 * Math.sin(angle) };
        const move = new PointerEvent("pointermove", { ...place, isPrimary: true, bubbles: true });
        field.dispatchEvent(move);
        await new Promise(requestAnimationFrame);
    }
    return (1000 * answers) / (performance.now() - start);
}"""


def updates_a_second(lab: browser.Lab, page: Page, arguments: str) -> float:
    """Lead a support vector, or else point 1, round a small circle."""
    code = f"live.playground({arguments})"
    names: dict = {}
    exec(IMPORTS, names)
    board = eval(code, names)
    lab.open(page, lab.write(IMPORTS, code))
    browser.run_all(page)
    driver = Driver(page, board.start.view)
    driver.wait()
    point = board.X[board.model.support[0] if board.model else 0]
    driver.hold(point)
    x, y = map(float, driver.to_screen(point))
    rate = driver.find(".svm-field").evaluate(CIRCLE_AND_COUNT, [x, y, SECONDS])
    page.mouse.up()
    lab.stop_kernels(page)
    return rate


def main() -> None:
    with browser.jupyterlab() as lab, browser.chromium() as chromium:
        print(f"Playground: updates a second (target: {TARGET} for 40 points)")
        for name, arguments in CASES.items():
            with chromium.new_context(viewport=browser.PROJECTOR) as context:
                context.set_default_timeout(1000 * browser.PATIENCE)
                print(f"{name:<38}{updates_a_second(lab, context.new_page(), arguments):5.0f}")


if __name__ == "__main__":
    main()
