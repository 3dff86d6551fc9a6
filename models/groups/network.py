"""The group detector: a two-stage deformable-attention decoder that refines its boxes layer by layer."""

import math
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..layers import Merge, Residual, conv

STRIDE = 4
WIDTH, HEADS, POINTS, LEVELS, LAYERS = 64, 4, 6, 3, 3
VALUES = 32
BANDS, BAND_SPREAD = 4, 0.3


class Guesses(NamedTuple):
    """Boxes are left, top, right and bottom, in the input's pixels."""

    dense_logits: Tensor  # for each cell: whether a group's symbol is there
    dense_boxes: Tensor
    cells: Tensor  # those that became queries
    logits: list[Tensor]  # for each layer
    boxes: list[Tensor]


def mlp(*widths: int) -> nn.Sequential:
    layers = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def centred(boxes: Tensor) -> Tensor:
    return torch.cat([(boxes[..., :2] + boxes[..., 2:]) / 2, boxes[..., 2:] - boxes[..., :2]], -1)


class DeformableAttention(nn.Module):
    """Each query looks at a few points of each level, placed relative to its box."""

    def __init__(self) -> None:
        super().__init__()
        self.offsets = nn.Linear(WIDTH, HEADS * LEVELS * POINTS * 2)
        self.shares = nn.Linear(WIDTH, HEADS * LEVELS * POINTS)
        self.out = nn.Linear(VALUES * POINTS, WIDTH)
        # At first, each head looks across one side of the box.
        steps = torch.tensor([0.2, 0.4, 0.48, 0.54, 0.66, 0.95])[:, None]
        directions = torch.tensor([[-1.0, 0], [0, -1], [1, 0], [0, 1]])
        self.start: Tensor
        self.register_buffer("start", directions[:, None, None] * steps)

    def forward(self, queries: Tensor, boxes: Tensor, size: Tensor, levels: list[Tensor]) -> Tensor:
        shape = (HEADS, LEVELS, POINTS)
        offsets = self.start + 0.1 * self.offsets(queries).unflatten(2, (*shape, 2))
        place = centred(boxes)[:, :, None, None, None]
        points = ((place[..., :2] + offsets * place[..., 2:]) / size * 2 - 1).transpose(1, 2).flatten(0, 1)
        shares = self.shares(queries).unflatten(2, shape).softmax(3).transpose(1, 2).flatten(0, 1)[:, None]
        seen = sum(
            functional.grid_sample(values, points[:, :, level], align_corners=False) * shares[:, :, :, level]
            for level, values in enumerate(levels)
        )
        assert isinstance(seen, Tensor)
        # The points stay apart, unlike in the paper: which one sees an edge tells where the edge is.
        mixed: Tensor = self.out(seen.reshape(-1, VALUES, queries.shape[1], POINTS).transpose(1, 2).flatten(2))
        return mixed


class BandPrior(nn.Module):
    """Refines a box by how groups' places and sizes correlate in the horizontal bands near it."""

    def __init__(self, correlations: Tensor) -> None:
        super().__init__()
        self.correlations: Tensor
        self.register_buffer("correlations", correlations)
        self.weigh = mlp(4, 16, 16, 4)

    def forward(self, boxes: Tensor, size: Tensor) -> Tensor:
        place = centred(boxes) / torch.cat([size, size])
        distances = place[..., 1:2] - (torch.arange(BANDS) + 0.5) / BANDS
        nearness = torch.exp(-0.5 * (distances / BAND_SPREAD) ** 2) / math.sqrt(2 * math.pi) / BAND_SPREAD
        mixed = (nearness @ self.correlations.flatten(1)).unflatten(2, (4, 4))
        change: Tensor = self.weigh((mixed * place[..., None, :]).sum(-1))
        return change


class DecoderLayer(nn.Module):
    """Refines each query's box once."""

    def __init__(self, correlations: Tensor | None) -> None:
        super().__init__()
        self.among = nn.Linear(WIDTH, 3 * WIDTH)
        self.across = DeformableAttention()
        self.think = mlp(WIDTH, 2 * WIDTH, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(3))
        self.answer = mlp(WIDTH, WIDTH, 5)
        self.prior = None if correlations is None else BandPrior(correlations)

    def forward(
        self, queries: Tensor, places: Tensor, boxes: Tensor, size: Tensor, levels: list[Tensor]
    ) -> tuple[Tensor, Tensor, Tensor]:
        asks, keys, values = self.among(queries + places).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4).unbind()
        heard = functional.scaled_dot_product_attention(asks, keys, values).transpose(1, 2).flatten(2)
        queries = self.norms[0](queries + 0.3 * heard)
        queries = self.norms[1](queries + self.across(queries + places, boxes, size, levels))
        queries = self.norms[2](queries + self.think(queries))
        answer = self.answer(queries)
        change = answer[..., 1:] + (self.prior(boxes, size) if self.prior else 0)
        extent = centred(boxes)[..., 2:].abs() + 2
        return queries, answer[..., 0], boxes + 0.1 * change * torch.cat([extent, extent], -1)


class GroupNet(nn.Module):
    """The network as it is trained."""

    def __init__(self, uses_colormap: bool, correlations: Tensor | None) -> None:
        """Without the bands' `correlations`, it has no prior."""
        super().__init__()
        self.stems = nn.ModuleList(nn.Sequential(conv(3, 16, 4, 4), conv(16, 16)) for _ in range(1 + uses_colormap))
        self.down = nn.ModuleList([
            nn.Sequential(conv(16, 32, stride=2), Residual(32)),
            nn.Sequential(conv(32, 48, stride=2), Residual(48), Residual(48, 2)),
            nn.Sequential(conv(48, 64, stride=2), Residual(64), Residual(64, 2)),
        ])  # fmt: skip
        self.up = nn.ModuleList([Merge(64, 48), Merge(48, 32), Merge(32, 16)])
        self.values = nn.ModuleList(nn.Conv2d(width, VALUES, 1) for width in (48, 32, 16))
        self.propose = nn.Conv2d(VALUES, 5, 1)
        self.propose.state_dict()["bias"][0] = -4
        self.embed, self.locate = nn.Linear(VALUES, WIDTH), mlp(4, WIDTH, WIDTH)
        self.layers = nn.ModuleList(DecoderLayer(correlations) for _ in range(LAYERS))

    def encode(self, screens: Tensor) -> list[Tensor]:
        """The screen and its colormap are fused as features, by their sum."""
        parts = (screens / 64 - 2).split(3, dim=1)
        fused = [stem(part) for stem, part in zip(self.stems, parts, strict=False)]
        skips = [sum(fused[1:], fused[0])]
        for stage in self.down:
            skips.append(stage(skips[-1]))
        features, levels = skips.pop(), []
        for merge, project in zip(self.up, self.values, strict=True):
            features = merge(features, skips.pop())
            levels.append(project(features))
        return levels

    def forward(self, screens: Tensor, query_count: int) -> Guesses:
        levels = self.encode(screens)
        dense = self.propose(levels[-1])
        ones = torch.ones_like(dense[:1, :1])
        centres = (torch.cat([ones.cumsum(3), ones.cumsum(2)], 1).flatten(2).transpose(1, 2) - 0.5) * STRIDE
        size = centres[0, -1] + STRIDE / 2
        reach = dense[:, 1:].flatten(2).transpose(1, 2).clamp(max=4).exp() * 8
        dense_boxes = torch.cat([centres - reach[..., :2], centres + reach[..., 2:]], -1)
        logits = dense[:, :1]
        peaks = logits - 20 * (logits < functional.max_pool2d(logits, 3, 1, 1))
        cells = peaks.flatten(1).topk(query_count).indices
        boxes = dense_boxes.gather(1, cells[..., None].expand(-1, -1, 4))
        queries = self.embed(levels[-1].flatten(2).transpose(1, 2).gather(1, cells[..., None].expand(-1, -1, VALUES)))
        heads = [level.unflatten(1, (HEADS, -1)).flatten(0, 1) for level in levels]
        guesses = Guesses(logits.flatten(1), dense_boxes, cells, [], [])
        for layer in self.layers:
            boxes = boxes.detach()
            place = centred(boxes)
            places = self.locate(torch.cat([place[..., :2] / size, (place[..., 2:].abs() + 1).log() - 3], -1))
            queries, logit, boxes = layer(queries, places, boxes, size, heads)
            guesses.logits.append(logit)
            guesses.boxes.append(boxes)
        return guesses


class Deployed(nn.Module):
    """The network as it is exported."""

    QUERIES = 128

    def __init__(self, net: GroupNet) -> None:
        super().__init__()
        self.net = net

    def forward(self, screen: Tensor) -> tuple[Tensor, Tensor]:
        guesses = self.net(screen.permute(2, 0, 1)[None].to(torch.float32), self.QUERIES)
        return guesses.boxes[-1][0], guesses.logits[-1][0].sigmoid()
