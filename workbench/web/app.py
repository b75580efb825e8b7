"""The routes: the page, its files, what it starts with, and its questions."""

import json
import mimetypes
from importlib import resources

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from strategies import LADDERS, Level

from ..game.commands import KEYS
from ..language import Language
from ..language.locales import detect_language
from ..language.wording import catalogue
from ..puzzles.kinds import SIZES, VARIANTS
from .answers import Answer
from .sheets import SHEET_FIELDS
from .tab import Question, Settings
from .workers import Workers

MOST_UPLOAD_BYTES = 32 << 20

_SAID_BY_THE_PAGE = (
    "web.", "level.", "play.cell.", "play.copy.", "play.speech.", "play.variant.", "play.refusal.moved-on",
)  # fmt: skip


def build_app(token: str, settings: Settings, workers: Workers, opening: Answer | None) -> Starlette:
    """`opening` has the puzzles of the command line's source."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may know better, and browsers then refuse modules
    page = (resources.files(__package__) / "static/index.html").read_text("utf-8").replace("{token}", token)

    def language_of(request: Request) -> Language:
        """The user's choice comes first. Browsers speak English by default, so that says least."""
        if (asked := request.query_params.get("lang", "")) in set(Language):
            return Language(asked)
        is_chinese = request.headers.get("accept-language", "").startswith(Language.ZH)
        return settings.lang or (Language.ZH if is_chinese else detect_language())

    async def setup(request: Request) -> Response:
        lang = language_of(request)
        messages = {key: text for key, text in catalogue(lang).items() if key.startswith(_SAID_BY_THE_PAGE)}
        return JSONResponse(
            {
                "lang": lang,
                "messages": messages,
                "keys": KEYS,
                "levels": list(Level),
                "sizes": SIZES,
                "variants": VARIANTS,
                "ladders": list(LADDERS),
                "ladder": settings.ladder.name,
                "mostUploadBytes": MOST_UPLOAD_BYTES,
                "sheetFields": SHEET_FIELDS,
                "opening": opening,
            }
        )

    async def ask(request: Request) -> Response:
        name, query, body = request.path_params["question"], request.query_params, await _body_of(request)
        try:
            arguments = {"content": body} if name == "read" else dict(json.loads(body))
        except (ValueError, TypeError, RecursionError):
            raise HTTPException(400, "The arguments of a question are a JSON object.") from None
        question = Question(name, language_of(request), arguments)
        answer = await run_in_threadpool(workers.ask, query.get("tab", ""), question)
        return Response(json.dumps(answer, separators=(",", ":")), media_type="application/json")

    behind_the_token = [
        Route("/setup", setup),
        Route("/ask/{question}", ask, methods=["POST"]),
        Mount("/", StaticFiles(packages=[(__package__, "static")])),
    ]
    routes = [Route("/", lambda _: HTMLResponse(page)), Mount(f"/{token}", routes=behind_the_token)]
    return Starlette(routes=routes)


async def _body_of(request: Request) -> bytes:
    too_large = HTTPException(413, f"An upload may have at most {MOST_UPLOAD_BYTES >> 20} MB.")
    if int(request.headers.get("content-length", 0)) > MOST_UPLOAD_BYTES:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_UPLOAD_BYTES:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "The upload was cut short.") from None
    return bytes(body)
