"""Gives each word of some CoNLL-U files a vector from XLM-R, and stores those of NAME.conllu as NAME.npy.

This is the slow part of the frozen teacher. XLM-R is not trained, so it need read each text only once.
"""

import argparse
from pathlib import Path

import conll
import numpy as np
import torch
from pieces import Pieces
from torch import Tensor, nn
from torch.ao import quantization
from transformers import AutoModel

BATCH_PIECES = 900
# The layers below the top are averaged with it, since each knows something else about syntax.
AVERAGED_LAYERS = 5
# A standard deviation of 1, in a stored byte.
ONE = 24


class ByteLinear(nn.Module):
    """A linear map in bytes, which is twice as fast.

    A few of XLM-R's channels are huge, and would leave the others no precision. So each channel is centred and
    scaled as `typical` inputs suggest, and each row is scaled by itself.
    """

    def __init__(self, linear: nn.Linear, typical: Tensor) -> None:
        super().__init__()
        mean = typical.mean(0)
        reach = (typical - mean).abs().amax(0)
        scale = (reach / reach.median()).clamp(min=1) ** 0.75
        self.factor, self.shift, self.offset = 1 / scale, -mean / scale, linear(mean)
        scaled = nn.Linear(linear.in_features, linear.out_features, bias=False)
        scaled.weight.copy_(linear.weight * scale)
        settings = {nn.Linear: quantization.per_channel_dynamic_qconfig}
        self.product = quantization.quantize_dynamic(nn.Sequential(scaled), settings)

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = torch.addcmul(self.shift, inputs, self.factor)
        reach = torch.maximum(inputs.amax(-1, keepdim=True), -inputs.amin(-1, keepdim=True))
        return torch.addcmul(self.offset, self.product(inputs.div_(reach)), reach)


class Encoder:
    def __init__(self, pretrained: str, layers: int, typical: list[conll.Sentence]) -> None:
        self.pieces = Pieces(pretrained)
        tokenizer = self.pieces.tokenizer
        self.model = AutoModel.from_pretrained(pretrained, num_hidden_layers=layers, add_pooling_layer=False).eval()
        texts = [sentence.located()[0] for sentence in typical[:: len(typical) // 60 + 1]]
        pieces = tokenizer(texts, truncation=True, max_length=32, padding=True, return_tensors="pt")
        inputs: dict[nn.Module, Tensor] = {}
        linears = {name: module for name, module in self.model.named_modules() if isinstance(module, nn.Linear)}
        for linear in linears.values():
            linear.register_forward_pre_hook(lambda module, given: inputs.update({module: given[0]}))
        is_text = ~torch.isin(pieces["input_ids"], torch.tensor(tokenizer.all_special_ids))
        states = self.states(pieces)[:, is_text]
        self.mean, self.deviation = states.mean(1)[:, None, None], states.std(1)[:, None, None]
        for name, linear in linears.items():
            self.model.set_submodule(name, ByteLinear(linear, inputs[linear].flatten(0, 1)))

    def states(self, pieces: dict[str, Tensor]) -> Tensor:
        return torch.stack(self.model(**pieces, output_hidden_states=True).hidden_states[-AVERAGED_LAYERS:])

    def encode(self, sentences: list[conll.Sentence]) -> Tensor:
        """A row for each word."""
        sizes = [self.pieces.count(sentence) + 2 for sentence in sentences]
        vectors = {}
        for batch in conll.batches(sorted(range(len(sizes)), key=sizes.__getitem__), sizes, BATCH_PIECES):
            pieces, means = self.pieces.cut([sentences[index] for index in batch])
            states = ((self.states(pieces) - self.mean) / self.deviation).mean(0)
            for index, mean, row in zip(batch, means, states, strict=True):
                vectors[index] = (ONE * mean @ row).round().clamp(-127, 127).to(torch.int8)
        return torch.cat([vectors[index] for index in range(len(sizes))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("typical", type=Path, help="the treebank that sets the vectors' scale; always give the same")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--pretrained", default="FacebookAI/xlm-roberta-large")
    parser.add_argument("--layers", type=int, default=12)
    args = parser.parse_args()
    torch.set_grad_enabled(False)
    if "onednn" in torch.backends.quantized.supported_engines:
        torch.backends.quantized.engine = "onednn"
    encoder = Encoder(args.pretrained, args.layers, conll.read(args.typical))
    for path in args.files:
        np.save(path.with_suffix(".npy"), encoder.encode(conll.read(path)).numpy())
        print(path, flush=True)


if __name__ == "__main__":
    main()
