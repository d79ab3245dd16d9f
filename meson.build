project(
  'gkeform',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'warning_level=2', 'debug=false', 'optimization=2', 'b_pie=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPCRE2_CODE_UNIT_WIDTH=8',
  '-DGKEFORM_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Wformat-security',
  # Table rows give their first members by position and leave the rest zero.
  '-Wno-missing-field-initializers',
  language: 'c',
)
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DGKEFORM_SANITIZED', '-fno-sanitize-recover=all', language: 'c')
  # The tests start thousands of processes, and these halve the cost of each start.
  add_project_link_arguments(cc.get_supported_link_arguments('-no-pie', '-static-libasan', '-static-libubsan'), language: 'c')
endif
if get_option('optimization') in ['2', '3', 's']
  hardening = ['-fstack-protector-strong', '-fstack-clash-protection', '-fcf-protection']
  add_project_arguments('-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=3', cc.get_supported_arguments(hardening), language: 'c')
  add_project_link_arguments(cc.get_supported_link_arguments('-Wl,-z,relro', '-Wl,-z,now', '-Wl,-z,noexecstack'), language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

base_deps = [dependency('jansson', version: '>= 2.14'), dependency('libutf8proc'), dependency('libcrypto'), cc.find_library('m')]
client_deps = base_deps + [dependency('libcurl'), dependency('mpfr'), dependency('libpcre2-8'), dependency('yaml-0.1'), dependency('zlib')]
emulator_deps = base_deps + [dependency('libmicrohttpd'), dependency('threads')]
includes = include_directories('src', '.')

list = ['sh', '-c', 'find "$@" -type f 2>/dev/null | sort', '-']
base_sources = run_command(list, 'src/base', '-name', '*.c', check: true).stdout().split()
client_sources = run_command(list, 'src', '-name', '*.c', '-not', '-path', 'src/base/*', '-not', '-path', 'src/cli/main.c', check: true).stdout().split()
emulator_sources = run_command(list, 'emulator', '-name', '*.c', '-not', '-path', 'emulator/main.c', check: true).stdout().split()
client_data = run_command(list, 'data', '-not', '-path', 'data/emulator/*', '-not', '-name', '*.md', check: true).stdout().split()
emulator_data = run_command(list, 'data/emulator', '-not', '-name', '*.md', check: true).stdout().split()

embed = [find_program('tools/embed.py'), '@OUTPUT@', meson.project_source_root() / 'data']
client_table = custom_target(output: 'client_data.c', command: embed + files(client_data))
emulator_table = custom_target(output: 'emulator_data.c', command: embed + files(emulator_data))

base = static_library('base', base_sources, include_directories: includes, dependencies: base_deps)
client = static_library('client', client_sources, client_table, objects: base.extract_all_objects(recursive: false), include_directories: includes, dependencies: client_deps)
emulator = static_library('emulator', emulator_sources, emulator_table, objects: base.extract_all_objects(recursive: false), include_directories: includes, dependencies: emulator_deps)
alias_target('objects', client, emulator)

fs = import('fs')
gkeform = executable('gkeform', 'src/cli/main.c', link_whole: client, link_args: ['-Wl,--warn-unresolved-symbols'], include_directories: includes, dependencies: client_deps, install: true)
if fs.exists('emulator/main.c')
  executable('gkeform-emulator', 'emulator/main.c', link_with: emulator, include_directories: includes, dependencies: emulator_deps, install: true)
endif
if fs.exists('tools/add_release.c')
  executable('add-release', 'tools/add_release.c', run_command(list, 'tools/add_release', '-name', '*.c', check: true).stdout().split(), link_with: client, include_directories: includes, dependencies: client_deps)
endif

if get_option('tests')
  cmocka = dependency('cmocka')
  support = static_library('support', client_table, run_command(list, 'tests/unit/support', '-name', '*.c', check: true).stdout().split(), include_directories: includes, dependencies: client_deps + cmocka)
  foreach file : run_command(list, 'tests/unit', '-name', '*.c', '-not', '-path', 'tests/unit/support/*', check: true).stdout().split()
    name = fs.replace_suffix(file, '').substring(6).replace('/', '-')
    emulated = name.startswith('unit-emulator')
    program = executable(name, file, link_with: emulated ? emulator : [support, client], include_directories: includes, dependencies: (emulated ? emulator_deps : client_deps) + cmocka)
    test(name, program, workdir: meson.project_source_root(), timeout: 300)
  endforeach
endif

if get_option('fuzz') or get_option('tests')
  driver = get_option('fuzz') ? [] : ['tests/fuzz/support/replay.c']
  foreach file : run_command(list, 'tests/fuzz', '-maxdepth', '1', '-name', '*.c', check: true).stdout().split()
    emulated = file.contains('emulator')
    executable('fuzz-' + fs.stem(file), file, driver, c_args: '-Wno-missing-prototypes', link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [], link_with: emulated ? emulator : client, include_directories: includes, dependencies: emulated ? emulator_deps : client_deps)
  endforeach
endif
