"""Responses that pass their checks: one that fails is written again, less predictably."""

from collections.abc import Callable, Collection, Iterator

from tactful.engine.chain import Chain

RETRIES = (0.6, 0.8, 0.9)


def passing(
    chain: Chain,
    approaches: list[str],
    admit: Callable[[str, str], str | None],
    max_tokens: int,
    variety: float = 0,
    avoid: Collection[str] = (),
) -> Iterator[tuple[str, str]]:
    """Each text with its approach. `admit` gives it as it should be shown, or None.

    `avoid` may grow meanwhile, with the words that made an attempt fail.
    """
    wanted = approaches
    for attempt, temperature in enumerate((variety, *RETRIES)):
        failed = []
        for index, text in chain.respond(wanted, max_tokens, temperature, attempt, tuple(avoid)):
            if passed := admit(text, wanted[index]):
                yield passed, wanted[index]
            else:
                failed.append(wanted[index])
        if not (wanted := failed):
            return


def shortfall(passed: int, wanted: int, one: str, many: str, advice: str = "") -> list[str]:
    if passed == wanted:
        return []
    amount = f"Only {passed} of {wanted} {many}" if passed else f"No {one}"
    return [f"{amount} passed the checks. Try another tone or seed{advice}."]
