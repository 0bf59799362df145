"""Lessons for `caption` and `describe`. A photo is the sentence that a vision model would give."""

from contextlib import suppress
from io import BytesIO

from PIL import Image

from tactful.engine.playbook import Playbook
from tactful.engine.portrayal import CaptionJob, DescribeJob
from tactful.engine.requests import CaptionRequest, DescribeRequest
from training.corpus_files import Row
from training.lessons import NEVER, Exchange, TaughtAllError, Teacher


def caption_lessons(playbook: Playbook, row: Row, seed: int) -> list[list[Exchange]]:
    if row["kind"] == "text":
        subject, content = {"text": row["subject"]}, [row["content"]]
    else:
        Image.new("RGB", (64, 64)).save(blank := BytesIO(), "PNG")
        subject, content = {"image": blank.getvalue()}, []

    def lesson(job: CaptionJob | DescribeJob, feeling: str, texts: list[str]) -> list[Exchange]:
        teacher = Teacher(playbook, {"topic": row["topic"], "feeling": feeling}, content + texts)
        teacher.bench.see = lambda *_: row["subject"].split(" Then: ")
        with suppress(TaughtAllError):
            list(job.run(teacher.bench, NEVER))
        return teacher.exchanges

    caption = CaptionRequest.of(**subject, tone=row["tone"], seed=seed)
    describe = DescribeRequest.of(**subject, tone=row["describe_tone"], seed=seed)
    return [
        lesson(CaptionJob(caption, playbook), row["feeling"], [row["plan"], *row["captions"]]),
        lesson(
            DescribeJob(describe, playbook),
            row["describe_feeling"],
            [row["dwell"], row["description"]],
        ),
    ]
