trivet_add_kernels(objects ../settings.trv)
