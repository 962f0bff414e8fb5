"""The examples in the README and the docs work, and their links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import matplotlib
import pytest

import xlife
from xlife.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)


def test_the_readmes_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(blocks(PAGES[0], "sh")).splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("xlife ")]
    assert [main(command) for command in commands if command[0] != "open"] == [0] * (
        len(commands) - 1
    )


def test_the_python_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for page in PAGES:
        for code in blocks(page, "python"):
            exec(code, {})
    assert capsys.readouterr().out == "160\n"


def test_ci_runs_the_readmes_test_command():
    (command,) = [block for block in blocks(PAGES[0], "sh") if "pytest" in block]
    assert (ROOT / ".ci/run").read_text().endswith(command)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_notebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("Agg")
    cells, scope = json.loads((ROOT / "examples/lifetimes.ipynb").read_text("utf-8"))["cells"], {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]).replace("plt.show()", "plt.savefig('plot.png')"), scope)
    assert capsys.readouterr().out == "".join(cells[-1]["outputs"][0]["text"])
    assert xlife.run("champion.xlsm").since == scope["lifetimes"].max()
