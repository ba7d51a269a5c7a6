# trivet-cuda-components.m4: CUDA's libraries, what each needs, and who packages it.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

AC_DEFUN([_TRIVET_CUDA_COMPONENTS], [_TRIVET_EMIT([_trivet_cuda_components_sh])])

m4_define([_trivet_cuda_components_sh], [
# Sets since, until, package, component_header, component_function and needs, each
# to "-" if it has no value. A library that has no row is in every version, and needs nothing.
trivet_cuda_row () {
  IFS=' '
  # shellcheck disable=SC2046
  set -- $(trivet_fact cuda-components | grep "^$1 " || echo "$1 0.0 - lib$1 - - -")
  IFS=$newline
  since=$2 until=$3 package=$4 component_header=$5 component_function=$6 needs=$7
}

trivet_cuda_listed_components () {
  trivet_fact cuda-components | cut -d ' ' -f 1
}

# The component that a word names, in any case and under any of its names.
trivet_cuda_component_named () {
  {
    trivet_fact cuda-other-components && trivet_cuda_listed_components && trivet_fact cuda-library-names
  } | word=$1 awk '
    function plain(name) { name = tolower(name); gsub(/-/, "_", name); return name }
    BEGIN { word = plain(ENVIRON["word"]); sub(/^lib/, "", word) }
    { for (i = 1; i <= NF; i++) if (plain($i) == word && !found++) print $1 }'
}

trivet_cuda_refuse_component () {
  # shellcheck disable=SC2046
  trivet_give_up "$1" "$2" "$(trivet_join ', ' $(trivet_fact cuda-common-components))"
}

# Sets asked_components, unlisted_components, want_nvcc and want_static.
trivet_cuda_read_components () {
  asked_components='' unlisted_components='' want_nvcc=no want_static=no
  test -n "$(trivet_words "$1")" || want_nvcc=yes
  for word in $(trivet_words "$1" | sed 's/[*?]/_/g' | trivet_unique); do
    component=$(trivet_cuda_component_named "$word")
    case $component/$word in
      nvcc/*) want_nvcc=yes ;;
      cudart/*) ;;
      cudart_static/*) want_static=yes ;;
      /*/*) trivet_cuda_refuse_component component-is-path "$word" ;;
      /[!A-Za-z]* | /*[!A-Za-z0-9_.-]* | /lib) trivet_cuda_refuse_component component-is-unknown "$word" ;;
      /*) unlisted_components=$unlisted_components${word#lib}$newline ;;
      *) asked_components=$asked_components$component$newline ;;
    esac
  done
}

# A name that is on no list, and that no toolkit had, is a mistake in the question.
trivet_cuda_refuse_unknown_components () {
  for component in $unlisted_components; do
    trivet_is_marked "has-$component" && continue
    : >"$scratch/report"
    trivet_cuda_refuse_component component-is-unknown "$component"
  done
}

# Whether CUDA $version has the component.
trivet_cuda_version_has () (
  trivet_cuda_row "$1"
  trivet_at_least "$version" "$since" && { test "$until" = - || ! trivet_at_least "$version" "$until"; }
)

trivet_cuda_needs_of () (
  trivet_cuda_row "$1"
  case $1 in
    npp | npp_static) needs=$(trivet_cuda_listed_components | grep -x "npp[a-z]*${1#npp}") ;;
  esac
  for name in $(trivet_words "${needs#-}"); do
    trivet_cuda_version_has "$name" || continue
    if ! trivet_cuda_is_among cuda-optional-needs "$name" || trivet_cuda_find_component "$name"; then
      echo "$name"
    fi
  done
)

# trivet_cuda_is_among KEY COMPONENT
trivet_cuda_is_among () {
  # shellcheck disable=SC2046
  trivet_among "$2" $(trivet_fact "$1")
}

trivet_cuda_with_needs () (
  for name in "$@"; do
    echo "$name"
    # shellcheck disable=SC2046
    trivet_cuda_with_needs $(trivet_cuda_needs_of "$name")
  done
)

# Sets want_components: those asked for and all that they need, in link order.
# shellcheck disable=SC2086
trivet_cuda_resolve_components () {
  for component in $unlisted_components; do
    trivet_cuda_find_component "$component" || test -n "$library_fault" ||
      trivet_reject component-is-absent "$component"
    trivet_mark "has-$component"
  done
  for component in $asked_components; do
    trivet_cuda_version_has "$component" || trivet_cuda_refuse_version "$component"
  done
  want_components=$unlisted_components$(trivet_cuda_listed_components |
    grep -F -x -e "cudart$newline$(trivet_cuda_with_needs $asked_components)")
  trivet_answer CUDA_COMPONENTS "$(trivet_join ' ' $want_components | tr .- __)"
}

trivet_cuda_refuse_version () {
  trivet_cuda_row "$1"
  trivet_at_least "$version" "$since" || trivet_reject component-is-newer "$version" "$1" "$since"
  trivet_fact "component-ended-$1" >/dev/null || trivet_reject component-ended "$version" "$1" "$until"
  # shellcheck disable=SC2046
  trivet_reject "component-ended-$1" "$version" "$1" "$until" \
    "$(trivet_join ', ' $(trivet_cuda_needs_of npp | grep '^nppi'))"
}

# Adds to headers, functions, used_library_dirs or stub_dirs, component_libs and system_libs.
# shellcheck disable=SC2046,SC2086
trivet_cuda_add_component () {
  trivet_cuda_row "$1"
  test "$component_header" = - || trivet_cuda_need_header "$component_header" "$1"
  test "$component_function" = - ||
    headers=$headers$component_header$newline functions=$functions$component_function$newline
  library='' more=''
  if ! trivet_cuda_is_among cuda-header-components "$1"; then
    trivet_cuda_need_library "$1"
    if trivet_cuda_is_among cuda-driver-components "$1"; then
      stub_dirs=$stub_dirs${library%/*}$newline
    else
      used_library_dirs=$used_library_dirs${library%/*}$newline
    fi
    component_libs=$component_libs$(trivet_library_flag "$library")$newline
  fi
  case $library in *.a) more=$(trivet_fact "cuda-archive-needs-$target_os") ;; esac
  system_libs=$system_libs$more$newline
  key=CUDA_$(echo "$1" | tr .- __)
  trivet_answer "${key}_FILE" "$library"
  trivet_answer "${key}_NEEDS" "$(trivet_join ' ' $(trivet_cuda_needs_of "$1"))"
  trivet_answer "${key}_SYSTEM_LIBS" "$(trivet_join ' ' $more)"
}

# The toolkit's stubs if it has them, else an installed driver.
trivet_cuda_driver_directories () (
  for directory in $library_dirs; do trivet_lines "$directory/stubs"; done
  trivet_lines "$root/stubs/lib64" "$library_dirs"
  trivet_places "$sysroots" cuda-driver-places "$multiarch"
)

# As trivet_find_library, under each name of a component. Sets library_name to the first.
trivet_cuda_find_component () {
  library_names=$(trivet_words "$(trivet_fact cuda-library-names | sed -n "s/^$1 //p")")
  : "${library_names:=$1}"
  library_name=${library_names%%"$newline"*} directories=$library_dirs
  ! trivet_cuda_is_among cuda-driver-components "$1" || directories=$(trivet_cuda_driver_directories)
  for other_name in $library_names; do
    trivet_find_library "$other_name" "$directories" "${version%.*}" && return
    test -z "$library_fault" || break
  done
  return 1
}

# Sets library to the file of a component.
trivet_cuda_need_library () {
  trivet_cuda_find_component "$1" && return
  if test "$target_os/$target_cpu" = windows/i386 && test -f "$root/lib/x64/$library_name.lib"; then
    trivet_reject only-64-bit "$1"
  fi
  test "$library_is_foreign" = no || trivet_reject foreign-library "$library_fault" "$target_elf"
  test -z "$library_fault" || trivet_reject damaged-library "$library_fault" "$(trivet_cuda_packages "$1")"
  if test "$target_os" = windows && trivet_holds "$prefixes" cuda-dlls "${library_name}64"; then
    trivet_reject only-dll "$library_name"
  fi
  trivet_reject no-library "$library_name" "$(trivet_cuda_packages "$1")"
}

# The packages that hold a component, under each packager's name.
trivet_cuda_packages () (
  trivet_cuda_row "$1"
  case $1 in *_static*) general='packages-static' ;; *) general=packages ;; esac
  trivet_fact "packages-$1" || trivet_fact "packages-$package" || trivet_fact $general "$package" "${package#lib}"
)
])
