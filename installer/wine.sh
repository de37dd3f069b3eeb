#!/usr/bin/env bash
# Source this to get `wine`: Debian's x64 Wine, unpacked into the folder $1, with a user whose name
# has accents and a space. It runs through box64 if that is on the path, and otherwise through qemu.

mkdir -p "$1"
trial=$(realpath "$1")
wine_root=$trial/root
wine_programs=$wine_root/usr/lib/wine

export WINEPREFIX=$trial/windows WINELOADER=$wine_programs/wine64 WINESERVER=$wine_programs/wineserver
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"
export WINEDEBUG=-all LC_ALL=C.UTF-8
export QEMU_CPU=Nehalem # without AVX, which qemu is slow at
export BOX64_LOG=0 BOX64_NOBANNER=1
export BOX64_LD_LIBRARY_PATH=$wine_root/usr/lib/x86_64-linux-gnu/wine/x86_64-unix
BOX64_LD_LIBRARY_PATH+=:$wine_root/usr/lib/x86_64-linux-gnu:$wine_root/lib/x86_64-linux-gnu
box64=$(command -v box64) || true

# Python cannot use a Linux file or terminal as a standard stream there, but it can use a pipe.
wine() {
  true | USER="Zoë Müller" $box64 "$WINELOADER" "$@" 2>&1 | cat
  return "${PIPESTATUS[1]}"
}

wineserver() { $box64 "$WINESERVER" "$@"; }

unpack_wine() {
  mkdir -p "$trial"/apt/{lists,cache/archives}/partial
  touch "$trial/apt/status"
  local apt=(apt-get -qq -o APT::Architecture=amd64 -o APT::Architectures=amd64
    -o "Dir::State::Lists=$trial/apt/lists" -o "Dir::State::status=$trial/apt/status"
    -o "Dir::Cache=$trial/apt/cache")
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends wine64 fonts-wine
  for package in "$trial"/apt/cache/archives/*.deb; do dpkg -x "$package" "$wine_root"; done
  find "$wine_root" -type l -lname '/*' | while read -r link; do
    ln -sfn "$wine_root$(readlink "$link")" "$link"
  done
  # As the package's own script would: copy zlib in, and mark it as a part of Wine.
  local zlib=$wine_root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll
  cp "$wine_root/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$zlib"
  printf 'Wine builtin DLL' | dd of="$zlib" bs=32 seek=2 conv=notrunc,sync status=none
  cp "$wine_programs/wineserver64" "$WINESERVER"
  [ -n "$box64" ] || put_qemu_in_front
}

# Wine starts these itself. Unlike box64, qemu does not follow it into a new program.
put_qemu_in_front() {
  for program in "$WINELOADER" "$WINESERVER"; do
    mv "$program" "$program.x64"
    printf '#!/bin/sh\nexec qemu-x86_64-static -L "%s" -0 "%s" "%s.x64" "$@"\n' \
      "$wine_root" "$program" "$program" >"$program"
    chmod +x "$program"
  done
}

# Two parts of Windows that Wine 8 lacks: a whole C runtime, and the random numbers that Rust uses.
fetch_missing_dlls() {
  micromamba create --quiet --yes --prefix "$trial/ucrt" --platform win-64 \
    --override-channels --channel conda-forge ucrt
  printf 'EXPORTS\nProcessPrng=advapi32.SystemFunction036\n' >"$trial/random.def"
  x86_64-w64-mingw32-ld --shared -e 0 -o "$trial/bcryptprimitives.dll" "$trial/random.def"
}

# The C runtime is not put in system32, where Wine's own programs would load it too.
new_windows() {
  wineserver --kill || true
  rm -rf "$WINEPREFIX"
  wine winecfg -v win10 >/dev/null
  cp "$trial/bcryptprimitives.dll" "$WINEPREFIX/drive_c/windows/system32"
  cp /usr/share/fonts/truetype/dejavu/*.ttf "$WINEPREFIX/drive_c/windows/Fonts"
  mkdir -p "$installed/python"
  cp "$trial/ucrt/ucrtbase.dll" "$installed/python"
}

profile="$WINEPREFIX/drive_c/users/Zoë Müller"
installed="$profile/AppData/Local/Programs/Team Sorter"

[ -d "$wine_root" ] || unpack_wine
[ -f "$trial/bcryptprimitives.dll" ] || fetch_missing_dlls
