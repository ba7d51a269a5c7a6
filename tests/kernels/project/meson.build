project('wave', 'c')
trivet = dependency('trivet')
kernels = custom_target(
  input: 'wave.trv',
  output: ['wave.c', 'wave.h'],
  depfile: 'wave.d',
  command: [find_program(trivet.get_variable('trivet_kernel')),
            '--depfile=@DEPFILE@', '@INPUT@', '-o', '@OUTPUT0@'])
executable('wave', 'main.c', kernels, dependencies: trivet)
