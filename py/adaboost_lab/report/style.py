"""The report's style sheet, for screen and paper. Lines differ by their dashes as well as by colour."""

STYLE = """
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
html { background: #fff; color: #1b2230; }
body {
  margin: 0;
  font: 15px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
  font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere;
}
main { max-width: 54em; margin: 0 auto; padding: 2em 1.1em; }
h1 { margin: 0; font-size: 1.7em; line-height: 1.25; }
h2 { margin: 1.9em 0 0.5em; padding-bottom: 0.2em; border-bottom: 2px solid #1b2230; font-size: 1.2em; }
h3 { margin: 1.5em 0 0.3em; font-size: 1.05em; }
p, ul { margin: 0.4em 0; }
ul { padding-left: 1.2em; }
small { display: block; font-weight: 400; }
small, .note, .legend, thead { color: #5a6475; font-size: 0.87em; }
.end { margin-top: 3em; }

.verdict { margin-top: 1.2em; padding: 0.7em 1.2em 0.9em; border: 1px solid #c9d0da; border-radius: 0.6em; }
.figure { margin-right: 0.15em; color: #1a5fc8; font-size: 2.4em; line-height: 1.1; }
.warning { padding: 0.5em 0.8em; border-left: 4px solid #b87b00; background: #fdf5e0; color: #5f4000; }

table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.25em 0.5em; border-bottom: 1px solid #e0e4ea; text-align: left; vertical-align: top; }
tbody th { font-weight: 400; }
.number { text-align: right; overflow-wrap: break-word; }
.facts th { width: 24%; color: #5a6475; }
.bars th { width: 42%; }
.bars td { vertical-align: middle; }
.bars .number { width: 1%; white-space: nowrap; }
.bar { min-width: 1px; height: 0.7em; border-radius: 2px; background: #0072b2; }
.wide { overflow-x: auto; }
.rows { font-size: 0.8em; overflow-wrap: break-word; }

.figures { display: flex; flex-wrap: wrap; align-items: start; gap: 0 4%; }
.figures > * { flex: none; width: 48%; }
figure { margin: 1.2em 0 0; }
figure table { font-size: 0.93em; }
figcaption { margin-bottom: 0.3em; font-weight: 600; }
figure > svg { display: block; width: 100%; }
svg line { stroke: #e0e4ea; }
svg text { fill: #5a6475; font-size: 10.5px; }
svg circle, svg rect { fill: currentColor; }
svg polyline { fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; }
.first { color: #0072b2; }
.second { color: #c43e00; stroke-dasharray: 6 3; }
.third { color: #00795a; stroke-dasharray: 2 2; }
svg .guide { color: #8a93a3; stroke-width: 1; stroke-dasharray: 4 3; }
.faint { opacity: 0.35; }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 1.2em; margin: 0; }
.legend svg { width: 1.7em; margin-right: 0.3em; }

@media screen and (max-width: 38em) { .figures > * { width: 100%; } }
@page { margin: 16mm; }
@media print {
  body { font-size: 10pt; }
  main { max-width: none; padding: 0; }
  h2, h3, h2 + p, .lead { break-after: avoid; }
  .end { margin-top: 1em; break-before: avoid; }
  figure, tr, .verdict, table:not(.long) { break-inside: avoid; }
  .wide { overflow: visible; }
  .rows { overflow-wrap: anywhere; }
}
"""
