"""A run's opening as evidence, for a model that was trained with text."""

import asyncio

import numpy as np

from askfew.assistant.failures import log_failure
from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.store.records import Run
from askfew.surveys.questionnaire import Questionnaire


async def embed_opening(run: Run, form: Questionnaire, text: str) -> None:
    """Once for each run. If the encoder fails, the run is asked as if it had no opening."""
    if text and form.policy.model.text and not run.embedding:
        try:
            embedded = await asyncio.to_thread(form.embed, [text])
        except UserError as error:
            log_failure(f"Reading the opening of a run of {run.questionnaire}", error)
        else:
            run.embedding = embedded.vectors.astype("<f2").tobytes() if embedded else b""


def opening_of(run: Run, form: Questionnaire) -> Embedded | None:
    if not (run.embedding and (space := form.policy.model.text)):
        return None
    return Embedded(space.encoder, np.frombuffer(run.embedding, "<f2")[None])
