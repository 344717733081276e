"""The handout films shipped scenes at a very low rate, which must not change how any beat ends."""

import pytest

from tests.course import psnr
from xoranim.export.stills import load_frame
from xoranim.film.paint import frame_image
from xoranim.film.take import Format
from xoranim.lecture.catalogue import OPENING, ORDER
from xoranim.lecture.settings import Settings
from xoranim.pipeline.build import Build
from xoranim.pipeline.filming import film
from xoranim.pipeline.planning import plan
from xoranim.products.handouts import SPARSE


@pytest.mark.parametrize("name", [OPENING, *ORDER])
def test_beats_end_the_same_at_another_rate(name, tmp_path):
    def endings(build):
        scenes = plan(build, Settings(), [name]).scenes
        films = [film(build, scenes, Format(320, 180, fps))[0] for fps in (SPARSE, 3)]
        return [
            {beat.name: frame_image(load_frame(build.store, *beat.recorded.locate(-1))) for beat in f.beats}
            for f in films
        ]

    sparse, dense = Build(tmp_path, jobs=1).run(endings)
    assert sparse.keys() == dense.keys()
    assert [beat for beat in dense if psnr(sparse[beat], dense[beat]) < 60] == []
