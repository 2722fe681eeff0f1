"""Both builds in Firefox and WebKitGTK. `python build.py browsers` runs this, and `test` leaves it out."""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import prying
from tests.browser.carrying import fragment, packed, pasted, workbook
from tests.browser.driving import EXAMPLE
from tests.browser.tables import noisy_table
from tests.engine.examples import LI_HANG
from tooling.server import hosting
from tooling.workspace import SINGLE_FILE, SITE

SETTLED_TEXT = "return document.querySelector('[data-engine=ready] [data-settled=true]')?.innerText ?? ''"

CATCH_DOWNLOAD = """
window.saved = undefined;
const addressOf = (window.addressOf ??= URL.createObjectURL);
URL.createObjectURL = (blob) => addressOf((window.latest = blob));
HTMLAnchorElement.prototype.click = async () => (window.saved = await latest.text());
"""
COLOURS = """
const { data } = arguments[0].getContext("2d").getImageData(0, 0, arguments[0].width, arguments[0].height);
return new Set(new Uint32Array(data.buffer)).size;
"""
WATCH_FOR_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr") or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        driver.set_window_size(1366, 900)
        yield driver


@pytest.fixture
def lab(driver):
    """The single file on its first screen. The test fails if the page throws."""
    driver.get(SINGLE_FILE.as_uri())
    driver.execute_script(WATCH_FOR_FAULTS)
    yield driver
    assert driver.execute_script("return faults") == []
    assert not driver.find_element(By.ID, "old-browser").is_displayed()


def wait_for(driver, *words, seconds=60):
    def shown(_):
        text = driver.execute_script(SETTLED_TEXT)
        return all(word in text for word in words)

    WebDriverWait(driver, seconds).until(shown, f"Never saw {words}")


def control(driver, name):
    """The control with these words on it or beside it, once it is there."""
    named = f"normalize-space() = '{name}'"
    ways = f"//button[{named}] | //a[{named}] | //*[@aria-label = '{name}'] | //label[{named}]/input"
    found = WebDriverWait(driver, 60).until(lambda _: driver.find_element(By.XPATH, ways), f"Never saw {name}")
    driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", found)
    return found


def upload(driver, name, path, content):
    path.write_bytes(content)
    control(driver, name).send_keys(str(path))


def saved_by(driver, name):
    """The text of the file that a button saves. It is caught on its way, since WebDriver cannot see downloads."""
    driver.execute_script(CATCH_DOWNLOAD)
    control(driver, name).click()
    return WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return window.saved"))


def use(driver, folder):
    # Li Hang's three alphas. The page is settled only once Python has worked them out afresh.
    wait_for(driver, "Round 3 of 3", "0.4236", "0.6496", "0.7520")
    upload(driver, "Training file", folder / "study.xlsx", workbook("sessions"))
    wait_for(driver, "sessions ≤")
    control(driver, "Share").click()
    field = (By.CSS_SELECTOR, "dialog input[readonly]")
    return WebDriverWait(driver, 10).until(lambda _: driver.find_element(*field).get_property("value"))


def test_the_single_file_trains_and_its_link_opens(driver, tmp_path):
    driver.get(SINGLE_FILE.as_uri() + EXAMPLE)
    link = use(driver, tmp_path)
    driver.switch_to.new_window()
    driver.get(link)
    wait_for(driver, "sessions ≤")


def test_the_site_trains_and_reloads_with_its_server_stopped(driver, tmp_path):
    with hosting(SITE) as url:
        driver.get(url + EXAMPLE)
        use(driver, tmp_path)
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return !!navigator.serviceWorker.controller"))
    driver.get(url)  # WebDriver's refresh is a forced one, which passes over the service worker
    wait_for(driver, "sessions ≤")


def test_learn_from_the_first_screen_to_the_worked_steps(lab):
    for _ in range(5):
        control(lab, "Add a rule").click()
    wait_for(lab, "the vote gets 20 of 20 right")
    control(lab, "Use your own data").click()
    lab.switch_to.active_element.send_keys(LI_HANG.csv.replace("\n", Keys.ENTER))
    wait_for(lab, "Round 3 of 3", "0.4236", "0.6496", "0.7520")
    plots = lab.find_elements(By.CSS_SELECTOR, "main canvas")
    assert [lab.execute_script(COLOURS, plot) > 10 for plot in plots] == [True] * max(len(plots), 2)
    control(lab, "Worked steps").click()
    WebDriverWait(lab, 60).until(lambda _: lab.find_elements(By.CSS_SELECTOR, ".working .katex"))


def test_practise_marks_an_answer_and_runs_a_program(lab):
    lab.execute_script("location.hash = arguments[0]", fragment(packed({"source": pasted(LI_HANG.csv)})))
    wait_for(lab, "Round 3 of 3")
    control(lab, "Practise").click()
    control(lab, "Round 1 error").send_keys("3/10")
    control(lab, "Check").click()
    wait_for(lab, "right so far")
    control(lab, "Round 1 alpha").send_keys("0.8473")
    control(lab, "Check").click()
    wait_for(lab, "The first mistake is in round 1")

    control(lab, "Code").click()
    wait_for(lab, "X has 10 rows")
    control(lab, "Run").click()
    wait_for(lab, "All 10 rounds are right.")


def test_analyse_from_a_file_to_a_report_and_predictions(lab, tmp_path):
    control(lab, "Analyse").click()
    upload(lab, "Training file", tmp_path / "table.csv", noisy_table(120, 2))
    wait_for(lab, "120 rows", "The baseline always predicts the most common class")
    control(lab, "Find better settings").click()
    wait_for(lab, "clearly better than the recommended ones", seconds=300)
    assert "The baseline always predicts" in saved_by(lab, "Save report")

    control(lab, "Data").click()
    control(lab, "Use line 3").click()
    wait_for(lab, "119 rows")
    control(lab, "Evaluate").click()
    WebDriverWait(lab, 60).until(lambda _: lab.find_elements(By.CSS_SELECTOR, ".confusion td"))
    control(lab, "Predict").click()
    upload(lab, "File to predict", tmp_path / "new.csv", noisy_table(30, 2))
    wait_for(lab, "30 rows predicted")
    assert len(saved_by(lab, "Download predictions").splitlines()) == 31


def test_a_program_reaches_nothing(driver):
    with prying.watched_site() as (home, asked):
        driver.get(prying.prying_link(home))
        wait_for(driver, "X has 10 rows")
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return frames.length"))
        driver.execute_script(prying.KEEP_ALIVE)
        control(driver, "Run").click()
        wait_for(driver, "Finished.")
        driver.execute_script(prying.request_from("frames[0]", "frame"))
        time.sleep(2)
        assert prying.with_queries(asked) == []
        assert driver.find_element(By.CSS_SELECTOR, ".code-output").text.strip() == prying.REFUSALS
