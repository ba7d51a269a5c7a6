shell_tests += \
	tests/drivers/abilities.sh \
	tests/drivers/cache.sh \
	tests/drivers/present.sh \
	tests/drivers/sabotage.sh
EXTRA_DIST += tests/drivers
