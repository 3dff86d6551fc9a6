"""The letter reader: three convolutions over the strip, then three along it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from a11yd.vision.text.model_input import HEIGHT, STEP, WIDTH_MULTIPLE

from ..layers import conv

WIDTH = 144
STEPS_PER_CELL = WIDTH_MULTIPLE // STEP


def _along(inputs: int, height: int, length: int, dilation: int = 1) -> nn.Sequential:
    padding = (0, dilation * (length // 2))
    layer = nn.Conv2d(inputs, WIDTH, (height, length), padding=padding, dilation=(1, dilation), bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(WIDTH), nn.ReLU(inplace=True))


class LetterNet(nn.Module):
    """The network as it is trained."""

    def __init__(self, characters: int) -> None:
        super().__init__()
        self.characters = characters
        self.shapes = nn.Sequential(conv(1, 24, 4, 2), conv(24, 48, 3, 2), conv(48, 48), _along(48, HEIGHT // 4, 1))
        self.context = nn.ModuleList([_along(WIDTH, 1, 3), _along(WIDTH, 1, 3, 2), _along(WIDTH, 1, 3)])
        self.head = nn.Conv2d(WIDTH, STEPS_PER_CELL * (1 + characters), 1)

    def forward(self, strips: Tensor, inside: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for writing at each step, and for its character. `inside` is 0 in the gaps between lines."""
        features = self.shapes(strips) * inside
        for layer in self.context:
            features = features + layer(features) * inside
        logits = self.head(features)[:, :, 0].transpose(1, 2).reshape(strips.shape[0], -1, 1 + self.characters)
        return logits[..., 0], logits[..., 1:]


def losses(net: LetterNet, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    """CTC, and beside it the character under each step, which learns faster and ties each letter to its place."""
    under = batch["under"]
    write, characters = net(batch["strips"], (under[:, None, None, ::STEPS_PER_CELL] >= 0).float())
    characters = characters.log_softmax(2)
    # Foreign characters are never written, so their slot is free for CTC's blank.
    written = functional.logsigmoid(write)[..., None] + characters
    blank = torch.logaddexp(functional.logsigmoid(-write), written[..., 0])
    steps = torch.cat([blank[..., None], written[..., 1:]], 2).log_softmax(2)
    # CTC runs along whole rows, where each gap can only be blank.
    steps = torch.where((under >= 0)[..., None], steps, torch.eye(net.characters)[0].mul(30).log_softmax(0))
    lengths, whole = batch["lengths"], torch.full((len(under),), under.shape[1])
    ctc = functional.ctc_loss(
        steps.transpose(0, 1), batch["written"], whole, lengths, reduction="sum", zero_infinity=True
    )
    place = functional.nll_loss(characters.flatten(0, 1), under.flatten(), ignore_index=-1)
    return {"text": ctc / lengths.sum(), "place": 0.5 * place}


class Deployed(nn.Module):
    """The network as it is exported."""

    def __init__(self, net: LetterNet) -> None:
        super().__init__()
        self.net = net

    def forward(self, strip: Tensor) -> tuple[Tensor, ...]:
        """The last row of `strip` marks the lines. Gives each step's chances of being written, and its character."""
        write, characters = self.net(strip[None, None, :-1], strip[None, None, -1:, ::WIDTH_MULTIPLE])
        chances = characters[0].softmax(1)
        return write[0].sigmoid(), *chances.max(1), chances[:, 0]
