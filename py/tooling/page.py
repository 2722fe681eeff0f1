"""The two builds of the page. They differ only in where scripts, styles and the runtime's files come from."""

import base64
import hashlib
import html
import json
import re
import shutil
from pathlib import Path
from string import Template

from tooling.guides import write_guides
from tooling.licences import notices
from tooling.packs import compress, files_under
from tooling.runtime import Runtime, build_runtime
from tooling.workspace import SCRATCH, SINGLE_FILE, SITE, WEB, cached, digest, esbuild, install_node_modules

NOT_KEPT_OFFLINE = {SINGLE_FILE.name, "service-worker.js"}


def bundle_worker() -> Path:
    def fill(folder: Path) -> None:
        script = folder / "worker.js"
        esbuild("src/worker/main.ts", "--minify", "--external:node:*", "--external:ws", f"--outfile={script}")
        (folder / "worker.bin").write_bytes(compress(script.read_bytes()))

    sources = sorted((WEB / "src/worker").glob("*.ts"))
    return cached("worker", digest(WEB / "package-lock.json", *sources), fill) / "worker.bin"


def bundle_page(runtime: Runtime, *options: str) -> None:
    manifest = f"--alias:lab:manifest=./{runtime.manifest.relative_to(WEB).as_posix()}"
    guides = f"--alias:lab:guides=./{write_guides().relative_to(WEB).as_posix()}"
    # Every browser that runs Pyodide reads woff2, so KaTeX's other two copies of each font stay out.
    fonts = "--loader:.woff=empty", "--loader:.ttf=empty"
    esbuild("src/main.tsx", "--minify", manifest, guides, *fonts, "--loader:.py=text", *options)


def data_url(content: bytes, media_type: str = "application/octet-stream") -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def policy(own_files: str, scripts: str) -> str:
    """No request may leave for another origin. The worker inherits this from the page."""
    [first_checks] = re.findall(r"<script>(.*?)</script>", (WEB / "index.html").read_text(encoding="utf-8"), re.DOTALL)
    directives = {
        "default-src": own_files,
        "script-src": f"{scripts} '{integrity(first_checks.encode())}' blob: data: 'wasm-unsafe-eval'",
        "worker-src": f"{own_files} data: blob:",
        "style-src": f"{own_files} 'unsafe-inline'",  # KaTeX places each symbol with a style attribute
        "img-src": f"{own_files} data: blob:",
        "object-src": "'none'",
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    return "; ".join(f"{name} {' '.join(dict.fromkeys(allowed.split()))}" for name, allowed in directives.items())


def write_html(path: Path, *, head: str, body: str, assets: dict[str, tuple[str, int]], policy: str) -> None:
    listed = json.dumps({name: {"url": url, "size": size} for name, (url, size) in assets.items()})
    template = (WEB / "index.html").read_text(encoding="utf-8")
    page = Template(template.replace("<!-- head -->", "$head").replace("<!-- body -->", "$body")).substitute(
        policy=policy,
        icon=data_url((WEB / "public/icon.svg").read_bytes(), "image/svg+xml"),
        head=head,
        body=f'<script type="application/json" id="assets">{listed}</script>{body}',
    )
    path.write_text(page, encoding="utf-8", newline="\n")


def build_site(runtime: Runtime, assets: dict[str, Path]) -> None:
    folder = SITE / "assets"
    bundle_page(runtime, "--splitting", "--loader:.woff2=file", "--entry-names=[name]-[hash]", f"--outdir={folder}")
    [script], [style] = folder.glob("main-*.js"), folder.glob("main-*.css")
    # Named in the page, the script's own imports are fetched beside it and not a round trip later.
    chunks = re.findall(r'(?:from|import)"\./(chunk-\w+\.js)"', script.read_text(encoding="utf-8"))
    preloads = "".join(f'<link rel="modulepreload" href="assets/{chunk}">' for chunk in chunks)
    # Gzipped here and named .bin, so that it makes no difference whether a host compresses or unzips files.
    copies = {name: Path(shutil.copy(path, folder / f"{name}-{digest(path)}.bin")) for name, path in assets.items()}
    write_html(
        SITE / "index.html",
        head=f'<link rel="manifest" href="app.webmanifest"><link rel="stylesheet" href="assets/{style.name}">'
        f'<script type="module" src="assets/{script.name}"></script>{preloads}',
        body="",
        assets={name: (f"assets/{path.name}", path.stat().st_size) for name, path in copies.items()},
        policy=policy("'self'", "'self'"),
    )
    shutil.copytree(WEB / "public", SITE, dirs_exist_ok=True)
    # The byte-order mark tells browsers the encoding on hosts that do not.
    (SITE / "licences.txt").write_text(notices(), encoding="utf-8-sig", newline="\n")
    write_service_worker(SITE)
    shutil.copy(SINGLE_FILE, SITE)
    (SITE / ".nojekyll").touch()


def write_service_worker(site: Path) -> None:
    files = {name: path for name, path in files_under(site).items() if name not in NOT_KEPT_OFFLINE}
    page = files.pop("index.html").read_text(encoding="utf-8")
    integrities = {name: integrity(path.read_bytes()) for name, path in files.items()}
    kept = {"version": digest(page, *integrities.values()), "page": page, "integrities": integrities}
    esbuild("service-worker/main.ts", f"--define:BUILD={json.dumps(kept)}", f"--outfile={site / 'service-worker.js'}")


def build_single_file(runtime: Runtime, assets: dict[str, Path]) -> None:
    bundle_page(runtime, "--loader:.woff2=dataurl", f"--outfile={SCRATCH / 'single.js'}")
    script, style = ((SCRATCH / name).read_text(encoding="utf-8") for name in ("single.js", "single.css"))
    write_html(
        SINGLE_FILE,
        head=f"<style>{style}</style>",
        body=f'<script type="module">{script}</script>'
        f'<template id="licences">{html.escape(notices(), quote=False)}</template>',
        assets={name: (data_url(path.read_bytes()), path.stat().st_size) for name, path in assets.items()},
        policy=policy("data:", f"'{integrity(script.encode())}'"),
    )


def build() -> None:
    """Write dist/site/ and dist/adaboost-lab.html."""
    install_node_modules()
    runtime = build_runtime()
    assets = {"worker": bundle_worker(), **runtime.assets}
    shutil.rmtree(SITE, ignore_errors=True)
    SITE.mkdir(parents=True)
    build_single_file(runtime, assets)
    build_site(runtime, assets)
    print(f"Built dist/site/ and dist/{SINGLE_FILE.name} ({SINGLE_FILE.stat().st_size / 1e6:.1f} MB)", flush=True)
