"""A causal language model as one more term in the ranking. It needs the extra `ordino[lm]`."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Any

from engine.errors import OrdinoError

WEIGHT = 0.5
"""What a text's log probability is multiplied by; tuned on the dev sentences of `en-2019`."""
LIST_LENGTH = 10
"""How many of the grammar's best sentences are rescored."""

_BATCH_TOKENS = 1024
_LOCK = Lock()


def lm_terms(name: str, texts: Sequence[str]) -> list[float]:
    """Each text's weighted log probability under the model with this name on the Hugging Face hub, or folder."""
    with _LOCK:
        return [WEIGHT * score for score in _load(name).log_probabilities(texts)]


@lru_cache(maxsize=2)
def _load(name: str) -> "LanguageModel":
    try:
        import transformers
    except ImportError as error:
        raise OrdinoError('a language model needs the lm extra: run pip install ".[lm]" in Ordino\'s folder') from error
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        network = transformers.AutoModelForCausalLM.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # the hub, its HTTP client and each file format have errors of their own
        raise OrdinoError(
            f"cannot load the language model {name}: {str(error).strip().partition(chr(10))[0]} "
            "Check the name on huggingface.co and your connection, or give a folder that holds a causal model."
        ) from error
    return LanguageModel(tokenizer, network.eval())


class LanguageModel:
    """A tokenizer and a network from `transformers`."""

    def __init__(self, tokenizer: Any, network: Any) -> None:
        self.tokenizer, self.network = tokenizer, network
        self.context = getattr(network.config, "max_position_embeddings", None) or 1024
        self.start = next((each for each in (tokenizer.bos_token_id, tokenizer.eos_token_id) if each is not None), 0)

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        """Score texts. One that is longer than the model's context is scored in pieces."""
        import torch

        totals = dict.fromkeys(texts, 0.0)
        step = self.context - 1
        pieces = [
            (text, [self.start, *tokens[start : start + step]])
            for text, tokens in zip(
                totals, self.tokenizer(list(totals), add_special_tokens=False).input_ids, strict=True
            )
            for start in range(0, len(tokens), step)
        ]
        for text, tokens in pieces:
            with torch.inference_mode():
                ids = torch.tensor([tokens])
                logits = self.network(ids[:, :-1]).logits[0].float()
                totals[text] -= torch.nn.functional.cross_entropy(logits, ids[0, 1:], reduction="sum").item()
        return [totals[text] for text in texts]
