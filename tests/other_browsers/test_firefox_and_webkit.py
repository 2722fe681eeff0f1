"""Both builds in Firefox and WebKitGTK. `python build.py browsers` runs this, and `test` leaves it out."""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import prying
from tests.browser.carrying import fragment, packed, pasted, workbook
from tests.browser.driving import EXAMPLE
from tests.engine.examples import LI_HANG
from tooling.server import hosting
from tooling.workspace import SINGLE_FILE, SITE

SETTLED_TEXT = "return document.querySelector('[data-engine=ready] [data-settled=true]')?.innerText ?? ''"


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
        yield driver


def wait_for(driver, *words):
    def shown(_):
        text = driver.execute_script(SETTLED_TEXT)
        return all(word in text for word in words)

    WebDriverWait(driver, 60).until(shown, f"Never saw {words}")


def use(driver, folder):
    # Li Hang's three alphas. The page is settled only once Python has worked them out afresh.
    wait_for(driver, "Round 3 of 3", "0.4236", "0.6496", "0.7520")
    (folder / "study.xlsx").write_bytes(workbook("sessions"))
    driver.find_element(By.XPATH, "//label[contains(., 'Training file')]/input").send_keys(str(folder / "study.xlsx"))
    wait_for(driver, "sessions ≤")
    driver.find_element(By.XPATH, "//button[. = 'Share']").click()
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


def test_a_program_runs_from_the_single_file(driver):
    driver.get(SINGLE_FILE.as_uri() + fragment(packed({"source": pasted(LI_HANG.csv), "tab": "code"})))
    wait_for(driver, "X has 10 rows")
    driver.find_element(By.XPATH, "//button[normalize-space() = 'Run']").click()
    wait_for(driver, "All 10 rounds are right.")


def test_a_program_reaches_nothing(driver):
    with prying.watched_site() as (home, asked):
        driver.get(prying.prying_link(home))
        wait_for(driver, "X has 10 rows")
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return frames.length"))
        driver.execute_script(prying.KEEP_ALIVE)
        driver.find_element(By.XPATH, "//button[normalize-space() = 'Run']").click()
        wait_for(driver, "Finished.")
        driver.execute_script(prying.request_from("frames[0]", "frame"))
        time.sleep(2)
        assert prying.with_queries(asked) == []
        assert driver.find_element(By.CSS_SELECTOR, ".code-output").text.strip() == prying.REFUSALS
