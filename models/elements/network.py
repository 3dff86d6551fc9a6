"""The element detector: a small convolutional net with a feature pyramid and a dense, anchor-free head."""

import torch
from torch import Tensor, nn

from a11yd.vision.detection.model_outputs import FLAGS, PLANES, REACH

from ..layers import Merge, Residual, conv

GEOMETRY = 5  # core, then left, top, right and bottom


class ElementNet(nn.Module):
    """Gives each cell its role, its states and its box."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList([
            nn.Sequential(conv(3, 32, 6, 4), conv(32, 32)),
            nn.Sequential(conv(32, 64, stride=2), Residual(64)),
            nn.Sequential(conv(64, 96, stride=2), Residual(96), Residual(96)),
            nn.Sequential(conv(96, 128, stride=2), Residual(128), Residual(128, 2), Residual(128)),
        ])  # fmt: skip
        self.up = nn.ModuleList([Merge(128, 96), Merge(96, 64), Merge(64, 32)])
        self.geometry = nn.Conv2d(32, GEOMETRY * len(PLANES), 1)
        self.geometry.state_dict()["bias"][::GEOMETRY] = -2.5  # most cells are in no core
        self.labels = nn.Sequential(conv(64, 96, 1), nn.Conv2d(96, sum(len(roles + FLAGS) for roles in PLANES), 1))

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """RGB from 0 to 255 gives each plane's geometry at the fine stride, and its labels at the coarse one."""
        features, levels = pixels / 64 - 2, []
        for stage in self.down:
            features = stage(features)
            levels.append(features)
        coarse = self.up[1](self.up[0](levels[3], levels[2]), levels[1])
        return self.geometry(self.up[2](coarse, levels[0])), self.labels(coarse)


def distances(raw: Tensor) -> Tensor:
    """Squaring makes near edges exact while far ones stay in range."""
    return (raw + 2) * (raw + 2).abs() * (REACH / 16)


class Deployed(nn.Module):
    """The net as it ships: bytes in; pixel distances, and logits for the rest, out; channels last."""

    def __init__(self, net: ElementNet) -> None:
        super().__init__()
        self.net = net

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        geometry, labels = self.net(image.permute(2, 0, 1)[None].to(torch.float32))
        planes = geometry[0].unflatten(0, (len(PLANES), GEOMETRY))
        return planes[:, 0], distances(planes[:, 1:]), labels[0]
