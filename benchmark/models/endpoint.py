"""A model behind an OpenAI-compatible endpoint: when to ask again, when to give up, and when to stop the run."""

import random
import time
from dataclasses import dataclass
from typing import NoReturn

from benchmark.models.allowance import Allowance
from benchmark.models.completion import Body, Check, Completion, NoAnswerError, NoCompletionError, estimate, token_limit
from benchmark.models.config import ModelConfig
from benchmark.models.connection import TIMED_OUT, UNREACHABLE, UNTRUSTED, Connection
from benchmark.models.dialect import Dialect
from benchmark.models.failure import Failure
from benchmark.models.interface import MalformedReplyError, ModelError, TooLongError
from benchmark.models.limiter import Limiter

ATTEMPTS = 12
"""When 30 % of requests fail, one call in two million runs out of these."""
PAID_ATTEMPTS = 6
"""For replies that are billed but of no use. One that spent a whole token limit counts for three."""
FIRST_PAUSE = 0.05
LONGEST_RETRY_AFTER = 300
_STREAK = 20
"""More failures in a row than one call can have, so that one bad request never passes for a dead endpoint."""
_PATIENCE = {"never answered": 60, "was well": 300, "throttled": 1300}
"""How long such a streak must last, in first pauses: 3, 15 and 65 seconds."""


@dataclass(slots=True)
class _Call:
    body: Body
    attempts: int = 0
    paid_attempts: int = 0


class Endpoint:
    def __init__(self, name: str, config: ModelConfig, concurrency: int, allowance: Allowance) -> None:
        self.address = config.public_url
        self._name = name
        self._config = config
        self._allowance = allowance
        self._connection = Connection(config)
        self._dialect = Dialect(config.reasoning_tokens)
        self._limiter = Limiter(concurrency, config.requests_per_minute)
        self._has_answered = False
        self._failures_in_a_row = 0
        self._failing_since = 0.0

    async def send(self, key: str, body: Body, check: Check) -> Completion:
        if obstacle := self._connection.obstacle():
            self._stop(obstacle)
        call = _Call(body)
        while True:
            sent, outcome = await self._attempt(call.body)
            if isinstance(outcome, Completion):
                if self._accept(call, sent, outcome, check):
                    return outcome
            elif self._dialect.learn(sent, outcome):
                continue
            elif outcome.too_long and (smaller := self._dialect.with_less_room(call.body, body)):
                call.body = smaller
            else:
                await self._allowance.pause(self._pause_after(call, outcome))

    async def close(self) -> None:
        await self._connection.close()

    async def _attempt(self, body: Body) -> tuple[Body, Completion | Failure]:
        most = estimate(body, self._config, token_limit(body) or self._config.reasoning_tokens).dollars
        async with self._limiter.slot():
            await self._allowance.pause(self._limiter.book_start())
            async with self._allowance.reserve(most):
                sent, sent_at = self._dialect.translate(body), time.monotonic()
                outcome = await self._connection.post(sent)
                if isinstance(outcome, Completion):
                    outcome = self._pay(outcome, most)
            if isinstance(outcome, Completion):
                self._limiter.succeeded()
                self._has_answered, self._failures_in_a_row = True, 0
            else:
                self._stop_if_hopeless(outcome)
                if outcome.status == 429:
                    self._limiter.throttled(sent_at)
        return sent, outcome

    def _pay(self, completion: Completion, most: float) -> Completion | Failure:
        """A reply that does not say what it cost is taken to have cost the most that it could."""
        usage = completion.usage(self._config)
        try:
            _ = completion.choice
        except NoCompletionError as error:
            self._allowance.spent += usage.dollars
            return Failure(200, str(error))
        self._allowance.spent += most if usage.uncounted_calls else usage.dollars
        return completion

    def _accept(self, call: _Call, sent: Body, completion: Completion, check: Check) -> bool:
        """Whether to ask no more: the reply is good, or the last that is worth paying for."""
        cut_off = completion.choice.get("finish_reason") == "length"
        try:
            check(completion)
        except (NoAnswerError, MalformedReplyError) as error:
            malformed = isinstance(error, MalformedReplyError)
            if malformed and not cut_off:
                self._dialect.note_shape(sent, followed=False)
            spent_limit = completion.usage(self._config).output_tokens >= (token_limit(sent) or 1) / 2
            call.paid_attempts += 3 if cut_off and spent_limit else 2 if malformed else 1
            return call.paid_attempts >= PAID_ATTEMPTS
        except ModelError:
            return True
        self._dialect.note_shape(sent, followed=True)
        return True

    def _stop_if_hopeless(self, failure: Failure) -> None:
        variable = self._config.key_variable
        if failure.message == UNTRUSTED:
            self._stop(f"{failure}. Check the URL, or name your organisation's certificates in SSL_CERT_FILE")
        if failure.out_of_quota:
            self._stop(f"the account has no quota left ({failure})")
        if failure.unauthorised:
            advice = f"{'Check' if self._connection.has_key else 'Set'} {variable or 'api_key_env'}"
            self._stop(f"the endpoint refused access ({failure}). {advice}")
        if failure.unknown_model:
            self._stop(f"the endpoint does not serve this model ({failure}). Check the name, and the URL's /v1")
        if failure.retry_after > LONGEST_RETRY_AFTER:
            self._stop(f"the endpoint asks for a wait of {failure.retry_after / 60:.0f} minutes ({failure})")

    def _pause_after(self, call: _Call, failure: Failure) -> float:
        """The seconds until the next attempt. Raises if there is to be none."""
        if failure.too_long:
            raise TooLongError(f"the prompt is too long ({failure})")
        if not failure.transient:
            raise ModelError(f"the request was refused ({failure})")
        call.attempts += 4 if failure.message == TIMED_OUT else 1
        if self._is_dead(call, failure):
            self._stop(f"the endpoint is not answering ({failure}). Check the URL, and that the server is running")
        if call.attempts >= ATTEMPTS:
            raise ModelError(f"the endpoint kept failing ({failure})")
        # A rate limit is counted by the minute, so the pauses for a 429 must add up to more than one.
        stretch = 4 if failure.status == 429 and not failure.retry_after else 1
        backoff = FIRST_PAUSE * stretch * min(2.0 ** (call.attempts - 1), 64)
        return max(failure.retry_after, backoff * random.uniform(1, 1.5))

    def _is_dead(self, call: _Call, failure: Failure) -> bool:
        if not self._failures_in_a_row:
            self._failing_since = time.monotonic()
        self._failures_in_a_row += 1
        if failure.message == UNREACHABLE:
            return call.attempts >= (ATTEMPTS if self._has_answered else 3)
        if failure.message == TIMED_OUT and not self._has_answered:
            return call.attempts >= ATTEMPTS
        state = "throttled" if failure.status == 429 else "was well" if self._has_answered else "never answered"
        patience = FIRST_PAUSE * _PATIENCE[state]
        return self._failures_in_a_row >= _STREAK and time.monotonic() - self._failing_since >= patience

    def _stop(self, reason: str) -> NoReturn:
        self._allowance.stop(f"{self._name} at {self.address}: {reason}.")
