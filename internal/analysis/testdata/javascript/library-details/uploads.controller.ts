import { Controller, Get, Post, Query, Redirect, UploadedFiles } from '@nestjs/common';
import { execSync } from 'child_process';

@Controller('/uploads')
export class UploadsController {
  @Post()
  add(@UploadedFiles() files) {
    execSync(`convert --type ${files[0].mimetype}`); // want command-injection
  }

  @Get('done')
  @Redirect('/')
  done(@Query('next') next: string) { // route GET /uploads/done
    return { url: next }; // want open-redirect
  }
}
