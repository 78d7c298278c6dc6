"""A notebook as one HTML file that needs no script and no network."""

import re
from base64 import b64encode
from html import escape

from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from ziamath.zmath import Latex

# nbconvert's own page, less the scripts that it fetches from the internet, plus alt text.
TEMPLATE = """
{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block data_png scoped %}
{% set alt = (output | get_metadata("alt", "image/png")) or output.data["text/plain"] or "" %}
{{ super() | replace("<img ", '<img alt="' ~ (alt | e) ~ '" ', 1) }}
{% endblock %}
{% block html_head_css %}
<style>
  main { max-width: 60rem; margin: auto; --jp-content-font-size1: 16px; }
  main .jp-RenderedHTMLCommon img.inline-math { margin: 0; }
  main .jp-RenderedHTMLCommon img.block-math { display: block; margin: 1em auto; }
</style>
{% endblock %}
"""
NEIGHBOURING_NOTEBOOK = re.compile(r"^([^/:]+)\.ipynb(?=#|$)")


class _Renderer(IPythonRenderer):
    """Equations as pictures, which need no math font, and links to the other handouts."""

    def inline_math(self, body: str) -> str:
        return _equation(body, inline=True)

    def block_math(self, body: str) -> str:
        return _equation(body, inline=False)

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


def _equation(tex: str, inline: bool) -> str:
    # ziamath sets a tagged equation off centre, and parts the two halves of ":=".
    plain = re.sub(r"\\tag\{(.*?)\}", r"\\qquad\\text{(\1)}", tex).replace(":=", "≔")
    drawn = Latex(plain, size=18, inline=inline)
    return (
        f'<img class="{"inline" if inline else "block"}-math" alt="{escape(tex)}" '
        f'style="vertical-align: {drawn.getyofst() - drawn.margin:.1f}px" '
        f'src="data:image/svg+xml;base64,{b64encode(drawn.svg().encode()).decode()}">'
    )
