"""A notebook as one HTML file that needs no script and no network."""

import re

from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

# nbconvert's own page, less the scripts that it fetches from the internet.
TEMPLATE = """
{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block html_head_css %}
<style>
  main { max-width: 60rem; margin: auto; --jp-content-font-size1: 16px; }
  math { font-size: 1.1em; }
  math[display="block"] { margin: 1em 0; }
</style>
{% endblock %}
"""
NEIGHBOURING_NOTEBOOK = re.compile(r"^([^/:]+)\.ipynb(?=#|$)")


class _Renderer(IPythonRenderer):
    """Equations as MathML, which browsers draw themselves, and links to the other handouts."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, NEIGHBOURING_NOTEBOOK.sub(r"\1.html", url), title)


def to_html(notebook: NotebookNode, title: str) -> str:
    """The notebook with its stored pictures and its equations."""
    exporter = HTMLExporter(
        raw_template=TEMPLATE,
        filters={"markdown2html": _markdown},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    html, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title}})
    return html


def _markdown(source: str) -> str:
    source = source.replace(r"\\$", r"\$")  # JupyterLab's plain dollar sign, as nbconvert's
    return MarkdownWithMath(renderer=_Renderer(escape=False)).render(source)
