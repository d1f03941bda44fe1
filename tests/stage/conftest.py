import pytest

from livebeat.stage.studio import Studio


@pytest.fixture
def studio(speakers):
    studio = Studio()
    yield studio
    studio.close()
