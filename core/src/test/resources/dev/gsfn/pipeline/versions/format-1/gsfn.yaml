pipeline: fixture
