"""The icon namer: a tiny vision transformer behind a convolutional stem."""

import torch
from torch import Tensor, nn

from a11yd.vision.icons import SIDE

from ..layers import conv

WIDTH = 96


class IconNet(nn.Module):
    """Gives a score for each name."""

    def __init__(self, names: int) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv(4, 32, 4, 2), conv(32, 48), conv(48, WIDTH, stride=2))
        self.places = nn.Parameter(0.2 * torch.randn((SIDE // 4) ** 2, WIDTH))
        self.blocks = nn.Sequential(*(
            nn.TransformerEncoderLayer(WIDTH, 3, 2 * WIDTH, dropout=0, batch_first=True, norm_first=True)
            for _ in range(2)
        ))  # fmt: skip
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Dropout(0.1), nn.Linear(WIDTH, names))

    def forward(self, pictures: Tensor) -> Tensor:
        tokens = self.stem(pictures).flatten(2).transpose(1, 2) + self.places
        logits: Tensor = self.head(self.blocks(tokens).mean(dim=1))
        return logits
