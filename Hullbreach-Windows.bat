@echo off
rem Double-click to set Hullbreach up, the first time, and open it in the browser.
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"
where uv >nul 2>nul
if errorlevel 1 (
  echo Hullbreach sets itself up with a free program called uv, which is not on this computer.
  echo Press a key to install uv with winget, or close this window to stop.
  pause >nul
  winget install --exact --id astral-sh.uv
)
where uv >nul 2>nul
if errorlevel 1 (
  echo Get uv from https://docs.astral.sh/uv/ and then double-click this file again.
  pause
  exit /b 1
)
echo The first start takes a few minutes and needs the internet. Keep this window open while you play.
choice /c YN /t 10 /d N /m "Let the players' phones connect"
if errorlevel 2 (set "SHARE=") else (set "SHARE=--share")
uv tool run --from . hullbreach serve %SHARE% %*
if errorlevel 1 pause
