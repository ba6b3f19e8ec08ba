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

_LONGEST_CONTEXT = 1024
_CONTEXT_KEYS = (
    "max_position_embeddings",
    "max_seq_len",
    "max_sequence_length",
    "max_target_positions",
    "n_positions",
    "seq_length",
    "context_length",
)
"""What architectures call the number of tokens that they take at once."""
_BATCH_TOKENS = 512
_REMEMBERED = 20_000
_PADDING = -100
"""The target that torch's cross entropy passes over."""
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
        network, loaded = transformers.AutoModelForCausalLM.from_pretrained(
            name, trust_remote_code=False, output_loading_info=True
        )
    except Exception as error:  # the hub, its HTTP client and each file format have errors of their own
        raise OrdinoError(
            f"cannot load the language model {name}: {str(error).strip().partition(chr(10))[0]} "
            "Check the name on huggingface.co and your connection, or give a folder that holds a causal model."
        ) from error
    if fault := _fault(tokenizer, network.eval(), sorted(loaded["missing_keys"])):
        raise OrdinoError(f"cannot use the language model {name}: {fault}")
    return LanguageModel(tokenizer, network)


def _fault(tokenizer: Any, network: Any, missing: Sequence[str]) -> str | None:
    """Why a model would give meaningless scores. `transformers` makes up whatever a folder lacks."""
    if not (tokens := sorted(set(tokenizer.get_vocab().values()) - set(tokenizer.all_special_ids)))[1:]:
        return "it has no tokenizer; save the tokenizer into the same folder"
    if tokens[-1] >= network.get_input_embeddings().weight.shape[0]:
        return "its tokenizer has more tokens than its network, so the two do not belong together"
    if _looks_ahead(network, tokens[0], tokens[-1]):
        return "it is not causal: like BERT, it sees the words that follow. Use a model such as GPT-2"
    if missing:
        return f"its files lack the weights {missing[0]}, which would be random"
    return None


def _looks_ahead(network: Any, token: int, other: int) -> bool:
    """Whether what the network predicts after the first token depends on those that follow."""
    import torch

    with torch.inference_mode():
        rows = ([token] * 3, [token, other, other])
        first, second = (network(torch.tensor([row]), use_cache=False).logits[0, 0] for row in rows)
    return bool((first - second).abs().max() > 10 * torch.finfo(network.dtype).eps * first.abs().max())


class LanguageModel:
    """A tokenizer and a network from `transformers`."""

    def __init__(self, tokenizer: Any, network: Any) -> None:
        self.tokenizer, self.network = tokenizer, network
        config = network.config.get_text_config()
        lengths = [tokenizer.model_max_length, *(getattr(config, key, None) for key in _CONTEXT_KEYS)]
        self.context = min([_LONGEST_CONTEXT, *(each for each in lengths if isinstance(each, int) and each > 1)])
        self.start = next((each for each in (tokenizer.bos_token_id, tokenizer.eos_token_id) if each is not None), 0)
        self._known: dict[str, float] = {}

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        """Score texts. One that is longer than the model's context is scored in pieces."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        totals = {text: 0.0 for text in texts if text not in self._known}
        step = self.context - 1
        pieces = []
        for text in totals:
            tokens = self.tokenizer(text, add_special_tokens=False, split_special_tokens=True, verbose=False).input_ids
            pieces += [(text, [self.start, *tokens[start : start + step]]) for start in range(0, len(tokens), step)]
        pieces.sort(key=lambda piece: len(piece[1]))
        while pieces:
            size = max(1, _BATCH_TOKENS // len(pieces[-1][1]))
            pieces, batch = pieces[:-size], pieces[-size:]
            for (text, _), score in zip(batch, self._score([tokens for _, tokens in batch]), strict=True):
                totals[text] += score
        # The last digits depend on the batch. Remembering a score keeps a ranking and its explanation equal.
        self._known.update((text, round(total, 3)) for text, total in totals.items())
        return [self._known[text] for text in texts]

    def _score(self, rows: Sequence[Sequence[int]]) -> list[float]:
        """The log probability of each row of tokens, given its first. Padding on the right needs no mask."""
        import torch

        with torch.inference_mode():
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, _PADDING)
            logits = self.network(ids[:, :-1].clamp(min=0), use_cache=False).logits.float()
            losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1), ids[:, 1:].flatten(), reduction="none")
            return (-losses.view(len(rows), -1).sum(dim=1)).tolist()
